"""Who is to mark what. Names are invented."""

import pytest

from grader._assignments.courses import read_course
from grader._classroom.marks.sharing import deal, markers_in
from grader.provisional.classroom import GradedClass

ITEMS = "manual: {style: 5, proof: 10}\n"


@pytest.fixture
def dealt(room):
    def grade(markers, students):
        room.write({f"{student}.py": room.RIGHT for student in students}, "class")
        room.grade(assignment=room.course(f"{ITEMS}markers: {markers}"))
        graded = GradedClass(room.out)
        return [
            "".join(graded.marker_of(each.student, item) or "-" for each in graded.students)
            for item in graded.items
        ]

    return grade


def test_a_late_enrolment_moves_nobody_and_a_new_marker_takes_only_what_is_unmarked(room, dealt):
    assert dealt("[K, L]", "bcd") == ["KLK", "KLK"]
    assert dealt("[K, L]", "a") == ["LKLK", "LKLK"]
    room.write({"marks/K.csv": "student,item,points\nb,style,1\nd,proof,1"}, "out")
    assert dealt("[K, L, M]", "") == ["LKMK", "LKMK"]


def test_the_markers_of_an_item_share_its_students(dealt):
    assert dealt("{K: [style, proof], L: proof}", "abcd") == ["KKKK", "KLKL"]
    assert dealt("{K: style}", "") == ["KKKK", "----"]


def test_a_team_stays_together_and_a_late_member_joins_it():
    teams = {"a": [], "b": ["x"], "c": ["x", "y"], "d": ["y"], "e": [], "f": []}
    first = deal(teams, "KL", {})
    assert first == dict(zip("abcdef", "LKKKLL", strict=True))
    assert deal(teams | {"A": [], "g": ["y"]}, "KL", first) == first | {"A": "L", "g": "K"}


@pytest.mark.parametrize(
    ("markers", "error"),
    [("{kim: [stile]}", "did you mean 'style'?"), ("[kim, Kim]", "a name of their own")],
)
def test_faulty_markers_are_refused_with_their_line(room, markers, error):
    room.write({"ana.py": room.RIGHT}, "class")
    said = room.grade(assignment=room.course(f"{ITEMS}markers: {markers}"), code=2)
    assert "course.yaml, line 3" in said
    assert error in said


def test_a_terms_markers_may_name_an_item_that_a_week_lacks(room):
    week = "{one: {extends: tiny, manual: {style: 5}}}"
    room.write({"term.yaml": f"markers: {{kim: style, lou: proof}}\nassignments: {week}"})
    assert markers_in(read_course(room.path / "term.yaml:one")) == {"style": ("kim",)}
