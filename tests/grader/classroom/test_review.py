"""`grader review`, as a real server with a real browser. Names are invented."""

import json
import socket
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlsplit

import psutil
import pytest

NAMES = ["Ana Ruiz", "Bo Lee", "Cy Ito", "Di Roy"]
HOSTILE = "</span><img src=x onerror=alert(1)><script>alert(1)</script>"


class Server:
    def __init__(self, *options):
        command = [sys.executable, "-m", "grader", "review", "out", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().split()[-1]
        self.parts = urlsplit(self.address)

    def ask(self, path, change=None, **headers):
        connection = HTTPConnection(self.parts.netloc, timeout=60)
        path = path if path.startswith("/") else self.parts.path + path
        connection.request(
            "POST" if change else "GET", path, change and json.dumps(change), headers
        )
        response = connection.getresponse()
        return response.status, json.loads(response.read())

    def student(self, index):
        key = self.ask("marks")[1]["class"]["students"][index]["key"]
        return self.ask(f"marks?student={key}")[1]["student"]

    def change(self, student, kind, **fields):
        about = {"change": kind, "student": student["key"], "work": student["work"]}
        return self.ask("marks", about | fields)

    def mark(self, index, item, points):
        return self.change(self.student(index), "SetMark", item=item, points=points, was=None)

    def comment(self, index, text, points=0, **fields):
        comment = {"text": text, "item": "style" if points else "", "points": points}
        return self.change(self.student(index), "AddComment", comment=comment, **fields)


@pytest.fixture
def grade(room):
    """Ana earns 100 from the checks. The others earn 50, by one mistake."""
    for number, name in enumerate(NAMES):
        code = f"# By {name} {HOSTILE}{room.HALF if number else room.RIGHT}"
        room.write({f"{name}_{number}_assignsubmission_file/tiny.py": code}, "class")
    rows = (f"Participant {number},{name},,130" for number, name in enumerate(NAMES))
    room.write({"sheet.csv": "\n".join(["Identifier,Full name,Grade,Maximum grade", *rows])})
    course = room.course("manual: {style: 20, proof: 10}")
    room.grade("--gradebook=sheet.csv", assignment=course)
    return lambda: room.grade("--gradebook=sheet.csv", assignment=course)


@pytest.fixture
def start(grade):
    servers = []

    def start(marker="kim", *options):
        servers.append(Server("--marker", marker, *options))
        return servers[-1]

    yield start
    for server in servers:
        server.process.kill()
        server.process.communicate()


@pytest.fixture
def tab(browser):
    trouble, context = [], browser.new_context()

    def open_tab(server, delay=0, width=1280):
        """Each reply takes `delay` milliseconds, once the page is open."""
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 720})
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.goto(server.address)
        page.wait_for_selector("#marks input:focus")
        slow = {
            "offline": False,
            "latency": delay,
            "downloadThroughput": -1,
            "uploadThroughput": -1,
        }
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", slow)
        return page

    yield open_tab
    context.close()
    assert trouble == []


def type_until(page, keys, selector):
    for key in keys:
        page.keyboard.press("Tab") if key == "\t" else page.keyboard.type(key)
    page.wait_for_selector(selector)


def at(name):
    return f"body:has(option:checked:text('{name}')) #marks input:focus"


def marks(room, item="style"):
    room.run("report", "out")
    return [row[f"{item} mark"] for row in room.rows().values()]


def test_every_saved_mark_outlives_a_kill_and_reaches_the_upload(room, start, tab):
    server = start()
    page = tab(server)
    page.click(".line[data-number='3']")
    type_until(page, "=Say what <b>this</b> does.\t2\n", "body:has(#code .said) #marks input:focus")
    type_until(page, "\n7,5\n", at("Bo Lee"))
    type_until(page, "a", "#comments .said")  # The same comment, with its points.
    type_until(page, "cCheck the factor.\t1", ".composer")
    page.select_option("[name=item]", "proof")
    page.select_option("[name=scope]", index=1)
    page.click("text=Save Enter")
    page.wait_for_selector("#marks input:focus")
    type_until(page, "15\n\n", at("Cy Ito"))
    type_until(page, "12\n", "output.done")
    assert (page.inner_text("#status"), page.inner_text("#count")) == ("Saved", "2 of 4 marked")

    server.process.kill()
    server.process.wait()
    type_until(page, "9\n", "#status:text-is('Not saved')")
    assert page.input_value("[name=proof]") == "9"
    room.run("report", "out")
    assert list(room.scores().values()) == ["125.5", "72", "", ""]
    assert room.rows()["Cy Ito_2"]["style mark"] == "12"
    assert [row[2] for row in room.table("moodle-worksheet.csv")[1:]] == ["125.50", "72.00", "", ""]
    with zipfile.ZipFile(room.out / "moodle-feedback.zip") as archive:
        pages = [archive.read(name).decode() for name in archive.namelist()]
    assert pages == [room.page("Ana Ruiz_0"), room.page("Bo Lee_1")]
    assert '<aside class="said">=Say what &lt;b&gt;this&lt;/b&gt; does.' in pages[0]
    assert "'=Say" in (room.out / "marks/kim.csv").read_text()

    page = tab(start())  # It opens at the first item that is still to mark.
    type_until(page, "9\n", at("Di Roy"))
    type_until(page, "\n\n", "#finished")
    room.run("report", "out")
    assert list(room.scores().values()) == ["125.5", "72", "70", "79"]


def test_two_tabs_lose_nothing_and_code_stays_text_without_names(room, start, tab):
    server = start("kim", "--hide-names")
    first, second = tab(server), tab(server)
    assert HOSTILE in first.inner_text("#code")
    assert first.locator("img").count() == 0
    assert not any(word in first.inner_text("body") for word in " ".join(NAMES).split()[:2])
    assert "By ••• •••" in first.inner_text("#code")
    second.keyboard.type("14")
    type_until(first, "11\n", "output.done")
    type_until(second, "\n", "#error:has-text('another tab')")
    assert room.table("marks/kim.csv")[1][1:3] == ["style", "11"]
    second.keyboard.press("Escape")
    assert second.input_value("[name=style]:focus") == "11"
    type_until(second, "14\n", "#status:text-is('Saved')")
    type_until(first, "cA draft", ".composer")
    first.click("#following")
    first.wait_for_selector("#error:has-text('Save your comment')")
    first.keyboard.press("Escape")
    assert first.input_value("textarea") == "A draft"
    type_until(first, "\n", ".said")
    first.click(".said")
    first.click("text=Remove")
    first.wait_for_selector(".said", state="detached")
    assert [row[1:3] for row in room.table("marks/kim.csv")[1:]] == [["style", "14"]]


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


def test_changes_at_once_from_three_servers_are_all_kept(room, start):
    room.write({"marks/kim.csv": "Student;Points;Item;Mine\nAna Ruiz;17,5;style;Ask her"}, "out")
    servers = [start("kim"), start("kim"), start("lou")]
    ana = servers[0].student(0)

    def comment(number):
        return servers[number % 3].change(ana, "AddComment", comment={"text": f"N° {number}"})[0]

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(comment, range(30))) == {200}
    room.run("report", "out")
    texts = {each["text"] for each in room.result("Ana Ruiz_0")["comments"]}
    assert texts == {f"N° {number}" for number in range(30)}
    assert room.table("marks/kim.csv")[1][:4] == ["Ana Ruiz", "17,5", "style", "Ask her"]


def test_a_comment_is_changed_everywhere_and_marks_are_confirmed_for_new_work(room, start, grade):
    server = start()
    bo, comment = server.student(1), {"text": "Why?", "item": "style", "points": -1}
    server.change(bo, "SetMark", item="style", points=20, was=None)
    bo = server.change(bo, "AddComment", comment=comment, group=bo["groups"][0][0])[1]["student"]
    revised = {"row": bo["comments"][0]["row"], "comment": comment | {"points": -3}}
    server.change(bo, "Revise", **revised, everywhere=True)
    assert [row[2:4] for row in room.table("marks/kim.csv")[1:]] == [["20", "0"], *[["", "-3"]] * 3]
    room.write({"Bo Lee_1_assignsubmission_file/tiny.py": room.RIGHT}, "class")
    assert "marked on earlier work" in grade()
    assert server.change(bo, "Confirm")[0] == 409  # The marker has not seen the new work.
    assert server.change(server.student(1), "Confirm")[0] == 200
    assert "earlier work" not in grade()
    assert room.rows()["Bo Lee_1"]["style mark"] == "17"


def test_a_team_is_marked_once(room, start):
    room.write({"teams/Red.py": room.RIGHT, "r.csv": "student,team\nana,Red\nbo,Red"})
    room.grade(
        "--roster=r.csv",
        "--replace",
        assignment=room.course("manual: {style: 5}"),
        submissions="teams",
    )
    server = start()
    server.change(server.student(0), "SetMark", item="style", points=4, was=None)
    room.run("report", "out")
    assert room.scores() == {"ana": "104", "bo": "104"}


def test_what_cannot_be_served_is_refused_at_once(room, grade):
    assert "has no class.json" in room.run("review", "class", code=2)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert "choose another" in room.run("review", "out", "--marker=a", "--port", port, code=2)
    room.write({"marks/kim.csv": "My notes\nstudent,comment\n"}, "out")
    assert "above its header" in room.run("review", "out", "--marker=kim", code=2)


def test_the_page_its_scripts_and_its_server_speak_spanish(room, start, tab):
    page = tab(start("kim", "--language=es"))
    assert page.get_attribute("html", "lang") == "es"
    assert page.inner_text("#count") == "Calificados: 0 de 4"
    assert page.inner_text("#unmarked").startswith("Siguiente sin calificar")
    type_until(page, "7,5\n", "output:text('7,5 / 20')")
    type_until(page, "11\n", "#error:has-text('No se guardó. Los puntos de proof van de 0 a 10')")
    assert room.table("marks/kim.csv")[1][:3] == ["Ana Ruiz_0", "style", "7.5"]


def test_changes_that_are_stale_or_repeated_leave_the_table_and_a_mark_outlives_its_comment(
    room, start
):
    table = "student,item,points,comment\nAna Ruiz,style,15,Neat\nBo Lee,style,9,Untidy"
    room.write({"marks/kim.csv": table}, "out")
    server = start()
    ana, bo, why = server.student(0), server.student(1), {"text": "Why?"}
    for kind, fields, words in [
        ("AddComment", {"comment": {"text": " "}}, "needs some text"),
        ("AddComment", {"comment": why, "group": "Gone"}, "That group has changed"),
        ("Revise", {"row": "gone", "comment": why}, "changed in another tab"),
        ("SetMark", {"item": "tests", "points": 1, "was": None}, "no manual item 'tests'"),
    ]:
        status, reply = server.change(ana, kind, **fields)
        assert (status, words in str(reply)) == (409, True)
    assert (room.out / "marks/kim.csv").read_text() == table

    def saved():
        return [row[1:4] for row in room.table("marks/kim.csv")[1:]]

    server.change(ana, "Revise", row=ana["comments"][0]["row"], comment=why)
    server.change(ana, "AddComment", comment=why)
    server.change(bo, "Revise", row=bo["comments"][0]["row"], comment=None)
    assert saved() == [["style", "15", ""], ["style", "9", ""], ["", "", "Why?"]]
    server.change(bo, "SetMark", item="style", points=None, was=9)
    assert saved() == [["style", "15", ""], ["", "", "Why?"]]


def test_marks_and_comments_typed_far_ahead_of_a_slow_server_all_arrive(room, start, tab):
    page = tab(start(), delay=150)
    page.keyboard.type("2.5\n8\n12.5\n3\ncÑo test")
    page.keyboard.press("Backspace")
    type_until(page, "\t1.5\n\n7\na19\n0.5\n", "#finished")
    assert marks(room) == ["2.5", "12.5", "18.5", "17.5"]
    assert marks(room, "proof") == ["8", "3", "7", "0.5"]
    assert [each["text"] for each in room.result("Di Roy_3")["comments"]] == ["Ño tes"]
    type_until(page, "4\n", "#error:has-text('click its box')")  # One too many.
    assert marks(room)[3] == "17.5"


def test_keys_typed_after_a_refused_mark_reach_no_other_box(room, start, tab):
    page = tab(start(), delay=150)
    type_until(page, "25\n8\n", "#error:has-text('from 0 to 20')")
    type_until(page, "12\n", "#error:has-text('not used: 8 Enter 12 Enter')")
    assert not (room.out / "marks/kim.csv").exists()
    page.keyboard.press("Escape")
    type_until(page, "15\n8\n", at("Bo Lee"))
    assert (marks(room)[0], marks(room, "proof")[0]) == ("15", "8")


def test_a_second_marker_cannot_void_the_first_markers_marks(room, start, tab):
    kim, lou = tab(start("kim"), delay=100), tab(start("lou"), delay=100)
    type_until(kim, "12\n6\n", at("Bo Lee"))
    type_until(lou, "\n", "output:text('12 / 20')")
    type_until(lou, "7\n", "#error:has-text('Another marker has given 6')")
    assert lou.inner_text("#status") == "Not saved"
    assert (marks(room)[0], marks(room, "proof")[0]) == ("12", "6")


def test_of_markers_who_mark_one_item_at_once_just_one_is_told_it_is_saved(room, start):
    servers = [start(name) for name in ("kim", "lou", "max")]
    for student in range(4):
        with ThreadPoolExecutor(3) as pool:
            asked = [pool.submit(s.mark, student, "style", n) for n, s in enumerate(servers)]
        statuses = [each.result()[0] for each in asked]
        assert sorted(statuses) == [200, 409, 409]
        assert marks(room)[student] == str(statuses.index(200))


def test_a_comment_cannot_void_two_marks_that_agree(room, start):
    table = "student,item,points\nAna Ruiz,style,15"
    room.write({"marks/kim.csv": table, "marks/lou.csv": table}, "out")
    assert start().comment(0, "Long", -2)[0] == 409
    assert marks(room)[0] == "15"


def test_a_comment_to_a_group_is_taken_off_once_whoever_uses_it_again(room, start, tab):
    kim = start("kim")
    kim.comment(1, "Off by one", -3, group=kim.student(1)["groups"][0][0])
    kim.comment(1, "Off by one", -3, file="tiny.py", line=3)
    page = tab(start("lou"), delay=100)
    type_until(page, "jja\n\n", at("Di Roy"))
    page.keyboard.press("ArrowDown")
    type_until(page, "a\n\n", at("Ana Ruiz"))
    kim.mark(1, "style", 20)
    assert marks(room) == ["", "17", "17", "17"]
    shown = [room.result(student)["comments"] for student in ("Bo Lee_1", "Cy Ito_2", "Di Roy_3")]
    assert [[each["line"] for each in comments] for comments in shown] == [[3], [0], [1]]


def test_a_comment_on_two_lines_costs_the_same_when_it_is_confirmed(room, start, grade):
    server = start()
    server.mark(1, "style", 20)
    for line in (2, 3):
        server.comment(1, "Name this", -2, file="tiny.py", line=line)
    room.write({"Bo Lee_1_assignsubmission_file/tiny.py": room.RIGHT}, "class")
    grade()
    assert [each["points"] for each in room.result("Bo Lee_1")["comments"]] == [-2, -2]
    server.change(server.student(1), "Confirm")
    assert marks(room)[1] == "16"


def test_a_comment_keeps_its_key_through_a_reload_and_a_restart(start, tab):
    server = start()
    page = tab(server, delay=50)
    type_until(page, "cRare\ncCommon\njsjs", "body:has(option:checked:text('Cy Ito')) .said")
    keys = page.locator("#reusable button").all_text_contents()
    assert keys == ["aRare", "sCommon"]
    page.reload()
    page.wait_for_selector("#reusable button")
    for each in (page, tab(start())):
        assert each.locator("#reusable button").all_text_contents() == keys


def test_new_points_for_a_comment_are_never_dropped_and_can_reach_all_who_have_it(room, start, tab):
    kim, lou = start("kim"), start("lou")
    for student, server in enumerate((kim, lou)):
        server.comment(student, "Too long", -1)
        server.mark(student, "style", 20)
    page = tab(kim, delay=100)
    page.click(".said")
    page.fill("[name=points]", "4")
    page.click("#following")
    page.wait_for_selector("#error:has-text('Save your comment')")
    assert page.inner_text("#status") != "Saved"
    page.click("text=Save Enter")
    page.wait_for_selector("#error:has-text('Choose who gets')")
    page.select_option("[name=scope]", label="For all 2 students who have it")
    page.click("text=Save Enter")
    page.wait_for_selector("output:text('16 / 20')")
    assert marks(room)[:2] == ["16", "16"]
    assert lou.student(1)["marks"][0]["points"] == 16


def test_a_bonus_on_full_marks_leaves_full_marks_and_no_plus_sign(room, start, tab):
    page = tab(start(), delay=100)
    type_until(page, "cNeat\t+1\n\n\n", at("Bo Lee"))
    type_until(page, "a15\n\n", at("Cy Ito"))
    assert page.inner_text("#count") == "2 of 4 marked"
    assert marks(room)[:2] == ["20", "16"]
    assert "+" not in (room.out / "marks/kim.csv").read_text()


def test_an_older_table_loses_its_plus_signs_and_keeps_its_meaning(room, start):
    table = "student,item,points,comment\nAna Ruiz,style,9,\nAna Ruiz,style,+1,Neat\n"
    room.write({"marks/kim.csv": table + "Bo Lee,style,2,\nBo Lee,style,2,Tidy"}, "out")
    server = start()
    server.mark(2, "style", 5)
    assert "+" not in (room.out / "marks/kim.csv").read_text()
    assert marks(room)[:3] == ["10", "", "5"]
    bo = server.student(1)
    assert server.change(bo, "SetMark", item="style", points=3, was=2)[0] == 409
    server.change(bo, "Revise", **{key: bo["comments"][0][key] for key in ("row", "comment")})
    assert marks(room)[1] == "4"


def test_a_narrow_window_takes_marks_and_shows_their_boxes(room, start, tab):
    room.write({"Ana Ruiz_0_assignsubmission_file/tiny.py": room.RIGHT + "# More\n" * 99}, "class")
    room.grade("--gradebook=sheet.csv", assignment="course.yaml")
    page = tab(start(), delay=100, width=600)
    assert page.locator("[name=proof]").bounding_box()["y"] < 700
    page.click("#code h3")  # This takes the focus from the box.
    type_until(page, "14\n6\n", at("Bo Lee"))
    assert (marks(room)[0], marks(room, "proof")[0]) == ("14", "6")


def test_an_edit_by_hand_and_another_markers_edits_are_followed(room, start):
    kim, lou = start("kim"), start("lou")
    for student, text in enumerate(["Two\nlines", "Ünusual \x07", "Plain"]):
        kim.comment(student, text)
        kim.mark(student, "style", 10)
    ana = kim.student(0)
    kim.change(ana, "Revise", row=ana["comments"][0]["row"], comment=None)
    kim.change(kim.student(1), "SetMark", item="style", points=11, was=10)
    assert "11 for style (marks/kim.csv, line 6)" in lou.mark(1, "style", 3)[1]["error"]
    table = room.out / "marks/kim.csv"
    table.write_bytes(table.read_bytes().replace(b",11,", b",12,") + b"Di Roy,style,13\r\n")
    assert [lou.student(n)["marks"][0]["points"] for n in range(4)] == [10, 12, 10, 13]
    kim.mark(0, "proof", 1)
    assert marks(room) == ["10", "12", "10", "13"]


@pytest.mark.parametrize(
    ("file", "roster", "spellings"),
    [
        ("okaformira_4417_90_okafor_hw.py", "", ["Mira Okafor", "OKAFOR", "mokafor", "4417"]),
        ("mullerjose_77_91_pepe.py", "José Müller", ["Jose", "Mueller", "JoseMuller", "pepe.py"]),
    ],
)
def test_hidden_names_stay_hidden_however_they_are_spelt(room, start, tab, file, roster, spellings):
    code = f"# {' and '.join(spellings)}\nraise ValueError('{spellings[0]}')\n"
    room.remove("out")
    room.write({f"canvas/{file}": code, "r.csv": f"name\n{roster}"})
    options = ["--roster=r.csv"] if roster else []
    room.grade(*options, assignment="course.yaml", submissions="canvas")
    (student,) = room.rows()
    rows = f"{student},Thanks {spellings[0]},gone.py\n{spellings[1]}s,Who?,"
    room.write({"marks/lou.csv": f"student,comment,file\n{rows}"}, "out")
    page = tab(start())
    assert spellings[0] in page.inner_text("#code")
    type_until(page, "h", "option:text('Student 1') >> xpath=..")
    page.reload()
    page.wait_for_selector("#failures p")
    for each in (page, tab(start())):
        parts = each.locator("header, #code, #marking, #failures, #comments").all_text_contents()
        assert "ValueError" in "".join(parts)
        assert [name for name in spellings if name.lower() in "".join(parts).lower()] == []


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
