"""Whom the server answers, and what a save costs."""

import json
import socket
from statistics import median

import psutil
import pytest


@pytest.mark.slow
def test_only_this_machine_with_the_address_is_answered(room, start):
    server = start()
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    ana = server.student(0)
    change = {"change": "Confirm", "student": ana["key"], "work": ana["work"]}
    for path in ("/", "/marks", "/wrong/marks", "/%C3%A9/static/main.js"):
        assert server.ask(path)[0] == 403
    for headers in (
        {"Host": "example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
    ):
        assert server.ask("marks", **headers)[0] == 403
        assert server.ask("marks", change, **headers)[0] == 403
    assert server.ask("marks", Host="localhost:8123")[0] == 200  # The near end of a tunnel.
    assert server.ask("marks", {"change": "Other"})[0] == 400
    for points in (21, -1, 1.125):
        assert server.change(ana, "SetMark", item="style", points=points, was=None)[0] == 409
    assert not (room.out / "marks/kim.csv").exists()


def test_what_cannot_be_served_is_refused_at_once(room, grade):
    assert "has no class.json" in room.run("review", "class", code=2)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert "choose another" in room.run("review", "out", "--marker=a", "--port", port, code=2)
    room.write({"marks/kim.csv": "My notes\nstudent,comment\n"}, "out")
    assert "above its header" in room.run("review", "out", "--marker=kim", code=2)


def enlarge(room, size):
    """Add copies of Ana, each marked by kim and with a comment of their own."""
    record, result = json.loads((room.out / "class.json").read_bytes()), room.result("Ana Ruiz_0")
    rows = ["student,item,points,comment"]
    for student in (f"s{number}" for number in range(size)):
        record["students"].append({"student": student, "score": None})
        room.write({f"out/results/{student}.json": json.dumps(result | {"student": student})})
        rows += [f"{student},style,9,", f"{student},proof,9,", f"{student},,,About {student}"]
    record["students"] = list({each["student"]: each for each in record["students"]}.values())
    room.write({"class.json": json.dumps(record), "marks/kim.csv": "\n".join(rows)}, "out")


@pytest.mark.slow
@pytest.mark.linux("counts of a process's bytes")
def test_a_save_reads_writes_sends_and_draws_no_more_in_a_large_class(room, start, tab):
    def work(servers):
        counts = [psutil.Process(server.process.pid).io_counters() for server in servers]
        return sum(each.read_chars for each in counts), sum(each.write_chars for each in counts)

    def cost(size):
        enlarge(room, size)
        kim, lou = start("kim"), start("lou")
        kim.comment(3, "The first save tidies the table.")
        page, other, costs = tab(kim), lou.ask("marks")[1].get("seen"), []
        page.evaluate(
            "new MutationObserver(all => all.forEach(m => drawn += m.addedNodes.length))"
            ".observe(document, {childList: true, subtree: true})"
        )
        for keys in ("1\n", "2\n", "3\n", "4\n", "5\n"):
            page.evaluate("drawn = 0")
            before = work([kim, lou])
            with page.expect_response(lambda response: response.request.method == "POST") as reply:
                page.keyboard.type(keys)
            page.wait_for_selector("#marks input:focus:placeholder-shown")
            lou.ask(f"marks?seen={other}")  # The other marker's server follows.
            read, written = (b - a for a, b in zip(before, work([kim, lou]), strict=True))
            costs.append((read, written, len(reply.value.body()), page.evaluate("drawn")))
        return [median(each) for each in zip(*costs, strict=True)]

    small, large = cost(20), cost(400)
    assert all(more < 1.2 * less for less, more in zip(small, large, strict=True)), (small, large)
