"""`grader review`, as a real server with a real browser. Names are invented."""

import json
import socket
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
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

    def open_tab(server):
        page = context.new_page()
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.goto(server.address)
        page.wait_for_selector("#marks input:focus")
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
    second.wait_for_selector("[name=style]:focus")
    type_until(second, "\n", "#status:text-is('Saved')")
    type_until(first, "cA draft", ".composer")
    first.click("#following")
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
    assert [row[2] for row in room.table("marks/kim.csv")[1:]] == ["20", "-3", "-3", "-3"]
    room.write({"Bo Lee_1_assignsubmission_file/tiny.py": room.RIGHT}, "class")
    assert "marked on earlier work" in grade()
    assert server.change(bo, "Confirm")[0] == 409  # The marker has not seen the new work.
    assert server.change(server.student(1), "Confirm")[0] == 200
    assert "earlier work" not in grade()
    assert room.rows()["Bo Lee_1"]["style mark"] == "17"


def test_a_team_is_marked_once(room, start):
    room.write({"teams/Red.py": room.RIGHT, "r.csv": "student,team\nana,Red\nbo,Red"})
    room.grade("--roster=r.csv", assignment=room.course("manual: {style: 5}"), submissions="teams")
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
    type_until(page, "11\n", "#error:text('No se guardó. Los puntos de proof van de 0 a 10')")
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
