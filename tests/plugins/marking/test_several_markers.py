"""Markers who work on one class at once."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from markers import at, marks, type_until

pytestmark = pytest.mark.slow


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
