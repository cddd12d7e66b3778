"""A term's file, and the slips that people make in it."""

import pytest


def test_a_week_adds_to_its_own_file_and_to_the_terms_rules(term, room):
    week = "extends: ../tiny\ndue: 2020-01-10 23:59\nlate: {max_percent: 15}\nsubmissions: ../w1"
    room.write({"weeks/one.yaml": f"{week}\nadjustments: own.csv"})
    room.write({"weeks/own.csv": "student,bonus,reason\nana,1,Neat"})
    room.write({"all.csv": "student,assignment,bonus,reason\nana,all,2,Helped"})
    top = "timezone: UTC\nlate: {percent_per_day: 10}\nadjustments: all.csv\n"
    weeks = "assignments:\n  1: weeks/one.yaml\n  two: {extends: weeks/one.yaml, late: null}"
    room.write({"term.yaml": top + weeks})
    term.hand_in(1, "ana", room.HALF, 13)
    term.run()
    assert term.rows()["ana"][:2] == ["38", "53"]


@pytest.mark.parametrize(
    ("weeks", "top", "table", "problem"),
    [
        ([{}, {"wieght": 2}], "", "", "line 7: unknown key 'wieght'; did you mean 'weight'"),
        ([{}, {"due": "tomorrow"}], "", "", "term.yaml, line 7: 'tomorrow' is not a date"),
        ([{"points": "{triple: 1}"}], "", "", "line 6: points names 'triple'"),
        ([{"slip_days": 2}], "", "", "more slip days than the term gives"),
        ([{"late": "null"}], "slip_days: 2", "", "there is none"),
        ([{"submissions": "[gone, w1]"}], "", "", "gone is missing, though w1 comes after it"),
        ([{}, {}], "gradebook: a.csv\ncolumn: Lab", "", "would fill the same column"),
        ([{}], "roster: gone.csv", "", "line 4: gone.csv does not exist"),
        ([{}], "adjustments: a.csv", "student,excused\nana,yes", "which week it is for"),
        ([{}], "adjustments: a.csv", "student,week,excused\nana,wek1,x", "did you mean 'week1'"),
        ([{}], "adjustments: a.csv", "student,week,excused\nana,all,ill", "must be yes or no"),
    ],
)
def test_a_slip_is_named_before_anything_is_graded(term, room, weeks, top, table, problem):
    term.plan(weeks, top)
    room.write({"a.csv": table, "w1/ana.py": room.RIGHT})
    assert problem in term.run(code=2)
    assert not list(room.out.glob("*/results"))


@pytest.mark.parametrize("name", ["../up", "students", "Total", "term.csv", "con", "week 1"])
def test_a_weeks_name_must_serve_as_a_folder_and_a_column(term, room, name):
    room.write({"term.yaml": f"extends: tiny\nassignments:\n  week1: {{}}\n  {name}: {{}}"})
    assert "cannot name a folder" in term.run(code=2)


def test_a_download_that_has_gone_loses_no_grade(term, room):
    term.plan([{}])
    term.hand_in(1, "ana", room.RIGHT)
    term.run()
    room.remove("w1")
    assert "which this run would drop" in term.run(code=2)
    assert term.rows()["ana"][0] == "100"


def test_a_changed_assignment_is_graded_again_and_an_edited_table_is_kept(term, room):
    term.plan([{}])
    term.hand_in(1, "ana", room.HALF)
    term.run()
    room.write({"tiny/solution.py": room.HALF, "out/term.csv": "My own sums"})
    assert "was edited by hand" in term.run()
    assert term.rows()["ana"][0] == "100"
    assert [file.read_text() for file in room.out.glob("term-edited-*")] == ["My own sums"]


def test_outside_a_term_a_table_applies_only_its_rows_for_this_assignment(room):
    rows = "ana,week1,1,A\nana,week2,2,B\nana,Tiny,4,C\nana,,8,D"
    room.write({"class/ana.py": room.HALF, "a.csv": f"student,assignment,bonus,reason\n{rows}"})
    room.write({"week1.yaml": "extends: tiny"})
    assert "has rows for week2" in room.grade("--adjustments=a.csv", assignment="week1.yaml")
    assert room.scores() == {"ana": "63"}


def test_a_download_that_lacks_earlier_work_is_refused_and_no_upload_is_left_stale(term, room):
    book = "Username,Week1 [Total Pts: 10 Score] |1,Week2 [Total Pts: 10 Score] |2\nana,,\nbo,,"
    term.plan([{}, {"submissions": "w2.zip"}], "gradebook: book.csv")
    room.write({"book.csv": book, "w1/ana.py": room.RIGHT})
    room.zip("w2.zip", {"ana.py": room.RIGHT})
    term.run()
    room.write({"w1/ana.py": room.HALF})
    room.zip("w2.zip", {"bo.py": room.RIGHT})
    said = term.run(code=2)
    assert ("work of ana in the earlier w2.zip" in said, "is out of date" in said) == (True, True)
    assert not (room.out / "blackboard-gradebook.csv").exists()
    term.run("--replace")
    assert term.rows()["ana"][:2] == ["50", "0"]


def test_the_folder_keeps_its_language_and_what_the_instructor_put_in_it(term, room):
    term.plan([{}])
    term.hand_in(1, "ana", room.RIGHT)
    term.run("--language=es")
    room.write({"students/notes.html": "Mine", "old/marks/kim.csv": "student"}, "out")
    assert "out/old: tiene" in term.run()
    assert ('lang="es"' in term.text("index.html"), term.text("students/notes.html")) == (
        True,
        "Mine",
    )
