"""A score that may well be wrong is not uploaded until the instructor decides."""

import pytest

DUE = "due: 2026-10-02 23:59\ntimezone: UTC\n"
EXPORT = "Student,ID,Section,Tiny (9)\nPoints Possible,,,100\nAna,1,A,\nBo,2,A,\n"


@pytest.fixture
def uploaded(room):
    room.write({"ana_LATE_1_11_tiny.py": room.RIGHT, "bo_2_12_tiny.py": room.HALF}, "class")

    def uploaded(course, table="student,bonus\n"):
        room.write({"export.csv": EXPORT, "a.csv": table})
        room.grade("--gradebook=export.csv", "--adjustments=a.csv", assignment=room.course(course))
        cells = [row[-1] for row in room.table("canvas-gradebook.csv")[2:]]
        assert ("until you decide" in room.run("report", "out")) == ("" in cells)
        assert [row[-1] for row in room.table("canvas-gradebook.csv")[2:]] == cells
        return cells

    return uploaded


def test_late_work_with_no_time_waits_only_if_lateness_costs_points(uploaded):
    penalty = DUE + "late: {percent_per_day: 10}"
    assert uploaded(DUE) == ["100.00", "50.00"]
    assert uploaded(penalty) == ["", "50.00"]
    assert uploaded(penalty, "student,submitted\nAna,2026-10-03 08:00") == ["90.00", "50.00"]
    assert uploaded(penalty, "student,extension\nAna,2 days") == ["100.00", "50.00"]


@pytest.mark.parametrize(
    ("column", "cell", "upload"),
    [
        ("score", "2", ""),
        ("score", "+2", "52.00"),
        ("score", "0", "0.00"),
        ("score", "80", "80.00"),
        ("bonus", "2", "52.00"),
        ("Final score", "2", "2.00"),
    ],
)
def test_a_score_that_may_have_lost_its_plus_waits(uploaded, column, cell, upload):
    assert uploaded("", f"student,{column},reason\nBo,{cell},Why") == ["100.00", upload]


@pytest.mark.slow
def test_an_unmarked_class_is_described_truly(room, browser):
    room.write({"ana.py": room.RIGHT, "bo.py": room.NONE, "cy.py": room.HALF}, "class")
    room.write({"a.csv": "student,submitted,score,reason\nbo,2026-10-03 08:00,,\ncy,,99,Appeal"})
    course = room.course(DUE + "late: {percent_per_day: 10}\nmanual: {style: 20}")
    assert "mean 50.0 of 100 from the checks" in room.grade(
        "--adjustments=a.csv", assignment=course
    )
    assert room.result("bo")["adjustments"][0]["points"] == -12
    page = browser.new_page()
    page.goto((room.out / "index.html").as_uri())
    page.fill("#search", "to mark")
    assert page.locator("#table tbody a").all_inner_texts() == ["ana", "bo"]


def test_new_work_does_not_take_the_time_of_an_old_worksheet(room):
    def uploaded(work, time):
        header = "Identifier,Full name,Grade,Maximum grade,Last modified (submission)"
        room.write({"sheet.csv": f"{header}\nParticipant 1,Ana,,100,{time}"})
        room.write({"class/Ana_1_assignsubmission_file/tiny.py": work})
        course = room.course(DUE + "late: {percent_per_day: 10}")
        room.grade("--gradebook=sheet.csv", assignment=course)
        return room.table("moodle-worksheet.csv")[1][2]

    assert uploaded(room.HALF, "2026-10-02 12:00") == "50.00"
    assert (
        uploaded(room.RIGHT, "2026-10-02 12:00") == uploaded(room.RIGHT, "2026-10-02 12:00") == ""
    )
    assert uploaded(room.RIGHT, "2026-10-03 12:00") == "90.00"
