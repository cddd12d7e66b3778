"""Giving levels, and marking one's share, in a real browser."""

import pytest
from markers import at, marks, type_until

pytestmark = pytest.mark.slow

COURSE = """
manual:
  style: 20
  proof:
    levels:
      complete: {points: 10, description: Every <b>step</b> is justified.}
      gaps: {points: 6, description: A case is missing.}
      none: 0
"""


@pytest.fixture
def rules(room, grade):
    return lambda text: room.grade("--gradebook=sheet.csv", assignment=room.course(text))


def given(room, marker="kim"):
    header, *rows = room.table(f"marks/{marker}.csv")
    return [row[header.index("level")] for row in rows if row[1] == "proof"]


def test_levels_are_picked_by_key_or_click_and_stored_by_name(room, rules, start, tab):
    rules(COURSE)
    page = tab(start(), delay=100)
    assert "Every <b>step</b> is justified." in page.inner_text(".level >> nth=0")
    type_until(page, "15\n2\n\n\n\n", at("Cy Ito").replace("input:focus", "[name=proof]:focus"))
    assert given(room) == ["gaps", "complete"]
    type_until(page, "6", "#error:has-text('from 1 to 3')")  # Points, typed from habit.
    page.click(".level[value=none]")
    page.wait_for_selector(".level[value=none][aria-pressed=true]")
    type_until(page, "2", ".level[value=gaps][aria-pressed=true]")
    assert given(room) == ["gaps", "complete", "gaps"]
    page.keyboard.press("Backspace")
    page.wait_for_selector("#marks:not(:has([aria-pressed=true]))")
    assert marks(room, "proof") == ["6", "10", "", ""]


def test_the_server_takes_only_a_level_that_exists_and_that_nobody_contradicts(room, rules, start):
    rules(COURSE)
    room.write({"marks/kim.csv": "student,item,points,comment\nBo Lee,proof,Gaps,Nearly"}, "out")
    kim, lou = start("kim"), start("lou")

    def give(server, index, level, was=None):
        fields = {"item": "proof", "points": None, "level": level, "was": was}
        return server.change(server.student(index), "SetMark", **fields)

    assert kim.mark(0, "proof", 6)[0] == give(kim, 0, "perfect")[0] == 409
    assert give(kim, 0, "gaps")[0] == give(lou, 0, "gaps")[0] == 200
    assert "has given gaps for proof" in give(lou, 0, "none")[1]["error"]
    assert give(kim, 1, "none")[0] == 409
    assert give(kim, 1, "none", was="gaps")[0] == 200
    assert marks(room, "proof") == ["6", "0", "", ""]
    assert "Nearly" in room.page("Bo Lee_1")


def test_a_marker_moves_through_their_students_and_can_see_the_rest(room, rules, start, tab):
    rules("manual: {style: 20}\nmarkers: [kim, Lou]")
    page = tab(start("lou"))
    page.wait_for_selector(at("Bo Lee"))
    type_until(page, "7\n", at("Di Roy"))
    assert page.inner_text("#count") == "1 of your 2 marked"
    page.select_option("#students", label="Cy Ito")
    page.wait_for_selector(".mark:has-text('for kim')")
    type_until(page, "n", at("Di Roy"))
    type_until(page, "8\n", "#shareFinished")
    assert marks(room) == ["", "7", "", "8"]
    assert "one of: Lou, kim" in start("max").process.stdout.readline()


def test_a_marker_of_one_item_passes_over_the_others(room, rules, start, tab):
    rules(COURSE + "markers: {kim: [style], lou: proof}")
    type_until(tab(start("lou")), "1\n2\n3\n\n", "#shareFinished")
    type_until(tab(start("kim")), "5\n", at("Bo Lee"))
    assert (marks(room, "proof"), marks(room)) == (["10", "6", "0", "10"], ["5", "", "", ""])
