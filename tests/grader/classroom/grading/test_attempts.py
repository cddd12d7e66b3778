"""Several batches of submissions, as successive attempts. Names are invented."""

import pytest

LATE = "due: 2026-10-02 23:59\ntimezone: Europe/Madrid\nlate: {percent_per_day: 30}\n"


@pytest.fixture
def batches(room):
    room.write({"ana.py": room.RIGHT, "bo.py": room.HALF, "cy.py": room.HALF}, "class")
    room.write({"ana.py": room.HALF, "bo.py": room.RIGHT, "di.py": room.NONE}, "again")
    return lambda course, *options: room.grade("again", *options, assignment=room.course(course))


@pytest.mark.parametrize(
    ("rule", "ana", "said"),
    [
        ("", ("50", "2"), "Attempt 2 counts, as it is the last."),
        ("attempts: best", ("100", "1"), "100 for attempt 1, 50 for attempt 2."),
    ],
)
def test_the_last_or_the_best_counts(room, batches, rule, ana, said):
    room.grade(assignment=room.course(rule))
    assert "3 graded now" in batches(rule)
    counted = {student: (row["score"], row["attempt"]) for student, row in room.rows().items()}
    assert counted == {"ana": ana, "bo": ("100", "2"), "cy": ("50", "1"), "di": ("0", "2")}
    assert said in room.page("ana")
    assert "Attempt 1 counts, as it is the only one." in room.page("cy")
    before = room.snapshot()
    assert "0 graded now" in batches(rule)
    assert room.snapshot() == before


@pytest.mark.parametrize(
    ("times", "score", "remark"),
    [
        ("bo,,2026-10-03 10:00", "70", ""),
        ("bo,,2026-10-04 10:00", "50", "has no time"),
        ("bo,2,2026-10-04 10:00\nbo,1,2026-10-03 10:00", "40", ""),
        ("bo,3,2026-10-04 10:00", "100", ""),
    ],
)
def test_the_best_is_chosen_after_each_late_penalty(room, batches, times, score, remark):
    room.write({"a.csv": f"student,attempt,submitted\n{times}"})
    said = batches(LATE + "attempts: best", "--adjustments=a.csv")
    assert room.scores()["bo"] == score
    assert remark in room.rows()["bo"]["notes"]
    assert ("bo has no attempt 3" in said) == ("bo,3" in times)


def test_work_that_is_downloaded_twice_is_one_attempt_and_stays_late(room, batches):
    room.write({"cy.py": room.HALF}, "again")
    room.write({"a.csv": "student,submitted\ncy,2026-10-03 10:00"})
    batches(LATE + "attempts: best", "--adjustments=a.csv")
    assert room.scores()["cy"] == "20"
    assert len(room.result("cy")["attempts"]) == 1


def test_an_empty_attempt_does_not_replace_work(room, batches):
    (room.path / "again/cy").mkdir()
    batches("")
    assert room.scores()["cy"] == "50"
    assert "attempt 2" in room.rows()["cy"]["notes"]


def test_batches_from_two_sources_meet_and_marks_follow_the_student(room):
    room.write({"Ana Ruiz_51_assignsubmission_file/tiny.py": room.HALF}, "class")
    room.write({"ruiz_ana.py": room.RIGHT}, "again")
    room.write({"marks/kim.csv": "student,points\nAna Ruiz_51,7"}, "out")
    course = room.course("manual: {style: 10}\nattempts: best")
    room.grade(assignment=course)
    said = room.grade("again", assignment=course)
    assert room.scores() == {"Ana Ruiz_51": "107"}
    assert "taken as their later attempt" in said
    assert "marked on earlier work" in said


def test_a_class_given_as_one_argument_for_each_student_is_refused(room):
    assert "the limit is 20" in room.grade(*map(str, range(30)), code=2)


def test_a_later_attempt_without_code_does_not_count(room):
    room.write({"class/ana/tiny.py": room.RIGHT, "again/ana/notes.pdf": "Sorry"})
    assert "has no code in attempt 2" in room.grade("again")
    assert room.scores() == {"ana": "100"}
