"""Items with levels. Names are invented."""

import pytest

RUBRIC = """
manual:
  proof:
    levels:
      complete: {points: 10, description: Every step is justified.}
      gaps: {points: 6, description: A <case> is missing.}
      B+: 6
      B: 5
      none: 0
"""
HEADER = "student,level,points,change,comment\n"


@pytest.fixture
def marked(room):
    room.write({"ana.py": room.RIGHT, "bo.py": room.HALF}, "class")

    def grade(course=RUBRIC, code=0, **tables):
        room.write({f"{name}.csv": HEADER + rows for name, rows in tables.items()}, "out/marks")
        return room.grade(assignment=room.course(course), code=code)

    return grade


def test_a_change_to_the_rubric_reaches_everyone_and_is_logged(room, marked):
    marked(kim="ana,gaps\nbo,,Gaps,-1,Untidy")
    assert room.scores() == {"ana": "106", "bo": "55"}
    assert "<strong>gaps</strong> A &lt;case&gt; is missing." in room.page("ana")
    raised = RUBRIC.replace("points: 6", "points: 7.5")
    assert "0 graded now" in marked(raised)
    assert room.scores() == {"ana": "107.5", "bo": "56.5"}
    assert "0 graded now" in marked(raised.replace("A <case>", "One case"))
    room.run("report", "out")
    assert "One case is missing." in room.page("bo")
    assert [row[2:] for row in room.table("changes.csv") if row[1] == "ana"] == [
        ["106", "107.5", "the rubric gives 7.5 for gaps in proof, where it gave 6"],
        ["107.5", "107.5", "the rubric describes gaps in proof anew"],
    ]


@pytest.mark.parametrize(
    ("tables", "score", "remark"),
    [
        ({"kim": "ana,b +"}, "106", ""),
        ({"kim": "ana,B"}, "105", ""),
        ({"kim": "ana,none"}, "100", ""),
        ({"kim": "ana,complete,,1,Neat"}, "110", ""),
        ({"kim": "ana,gaps,-2,,Long"}, "104", ""),
        ({"kim": "ana,gaps,6", "lou": "ana,GAPS"}, "106", ""),
        ({"kim": "ana,gaps,7"}, "", "disagree"),
        ({"kim": "ana,gaps\nana,,1,,Neat"}, "", "may have been +1"),
        ({"kim": "ana,gaps", "lou": "ana,B+"}, "", "disagree (gaps in marks/kim.csv, line 2; B+"),
        ({"kim": "ana,gap", "lou": "ana,gaps"}, "", "no such level; did you mean 'gaps'?"),
        ({"kim": "ana,,good"}, "", "no such level"),
        ({"kim": "ana,2"}, "", "no such level"),
        ({"kim": "ana,,7"}, "107", "does not follow the rubric"),
    ],
)
def test_a_level_in_doubt_is_still_to_mark(room, marked, tables, score, remark):
    marked(**tables)
    row = room.rows()["ana"]
    assert (row["score"], remark in row["notes"], bool(row["notes"])) == (score, True, bool(remark))


def test_a_column_of_the_markers_own_called_level_costs_no_mark(room, marked):
    marked("manual: {proof: 10}", kim="ana,second year,4,,Fine\nbo,gaps")
    assert room.scores() == {"ana": "104", "bo": ""}
    assert "give it a number" in room.rows()["bo"]["notes"]


@pytest.mark.parametrize(
    ("proof", "error"),
    [
        ("{levels: {}}", "needs a level that gives points"),
        ("{levels: {none: 0}}", "needs a level that gives points"),
        ("{levels: {'4': 4}}", "must start with a letter"),
        ("{levels: {Good: 4, good: 3}}", "too alike"),
        ("{levels: {good: {point: 4}}}", "did you mean 'points'?"),
        ("{levels: {good: -1}}", ">= 0"),
        ("{good: 4}", "choose from levels"),
    ],
)
def test_a_faulty_rubric_is_refused_with_its_line(marked, proof, error):
    said = marked(f"manual:\n  proof: {proof}", code=2)
    assert "course.yaml, line 3" in said
    assert error in said
