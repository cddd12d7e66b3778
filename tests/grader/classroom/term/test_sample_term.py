"""A sample term, from its downloads to its upload. Each number was worked out apart, as shown."""

import pytest

pytestmark = pytest.mark.slow

STUDENTS = "ana", "bo", "cy", "di", "ed"
HEADINGS = [f"Week {n} [Total Pts: {most} Score] |7{n}" for n, most in ((1, 10), (2, 30), (3, 10))]
EXCEPTIONS = """student,assignment,extension,final score,excused,reason
cy,week2,2 days,,,Illness
di,week1,,,yes,Enrolled late
"""


@pytest.fixture
def sample(term, room):
    top = "slip_days: 2\ngradebook: book.csv\nadjustments: exceptions.csv"
    levels = "{style: {levels: {best: 20, good: 18, fair: 14, weak: 10, poor: 4}}}"
    term.plan([{}, {"weight": 2, "manual": levels, "markers": "[kim, lee]"}, {}], top)
    rows = [f"Sample,{student.title()},{student},,," for student in STUDENTS]
    book = "\n".join([",".join(["Last Name,First Name,Username", *HEADINGS]), *rows])
    room.write({"book.csv": book, "exceptions.csv": EXCEPTIONS})
    right, half, none = room.RIGHT, room.HALF, room.NONE
    for student, weeks in {
        "ana": [(right, 10), (right, 9), (half, 10)],
        "bo": [(right, 11), (right, 13), (right, 11)],
        "cy": [(half, 10), (half, 13), (right, 10)],
        "di": [None, (right, 10), (none, 10)],
        "ed": [(none, 10), (half, 10), None],
    }.items():
        for week, work in enumerate(weeks, 1):
            if work:
                term.hand_in(week, student, *work)
    return term


def mark(room, **tables):
    header = "student,item,level\n"
    room.write({f"{name}.csv": header + rows for name, rows in tables.items()}, "out/week2/marks")


def test_every_number_through_to_the_upload(sample, room):
    sample.run()
    # Nobody's second week is marked, so it counts for nobody: (100 + 50) / 2.
    assert sample.rows()["ana"] == [
        "100",
        "",
        "50",
        "0",
        "75",
        "could still move",
        "week2: to mark",
    ]
    assert "3 marks to give (kim), 2 marks to give (lee)" in sample.text("index.html")

    mark(room, kim="ana,style,good\ncy,style,weak\ned,style,poor", lee="bo,,best\ndi,,fair")
    room.write({"exceptions.csv": EXCEPTIONS + "ed,Week 1,,70,,Appeal upheld"})
    said = sample.run()
    assert (said.count(" 0 graded now"), "ed: 0 → 70" in said) == (3, True)
    assert room.table("term.csv")[0][:7] == [
        *("student", "name", "week1", "week2", "week3", "slip days used", "total")
    ]
    assert sample.rows() == {
        # 118 of 120. (100 + 2 * 98.33 + 50) / 4.
        "ana": ["100", "98.33", "50", "0", "86.67", "final", ""],
        # One slip day, then the other and two days at 12 points, then a day at 10.
        "bo": ["100", "80", "90", "2", "87.5", "final", ""],
        # Three days late, less two of extension and a slip day. 60 of 120.
        "cy": ["50", "50", "100", "1", "62.5", "final", ""],
        # (2 * 95 + 0) / 3.
        "di": ["", "95", "0", "0", "63.33", "final", "week1: excused"],
        # (70 + 2 * 45 + 0) / 4.
        "ed": ["70", "45", "0", "0", "40", "final", "week3: missing"],
    }
    header, *rows = room.table("blackboard-gradebook.csv")
    assert header[3:] == HEADINGS
    assert [row[2:] for row in rows] == [
        ["ana", "10.00", "29.50", "5.00"],
        ["bo", "10.00", "24.00", "9.00"],
        ["cy", "5.00", "15.00", "10.00"],
        ["di", "", "28.50", "0.00"],
        ["ed", "7.00", "13.50", ""],
    ]
    assert "1 used here, and 1 of 2 left" in sample.text("week1/reports/bo.html")
    assert "0 used here, and 0 of 2 left" in sample.text("week3/reports/bo.html")


def test_an_extension_in_one_week_frees_slip_days_for_the_next(sample, room):
    mark(room, kim="bo,style,best")
    sample.run()
    room.write({"exceptions.csv": EXCEPTIONS + "bo,week1,1 day,,,Illness"})
    sample.run()
    assert sample.rows()["bo"][:5] == ["100", "90", "90", "2", "92.5"]


def test_an_unchanged_run_writes_nothing_and_a_deleted_file_comes_back(sample, room):
    sample.run()
    before = room.snapshot()
    sample.run()
    assert room.snapshot() == before
    lost = "term.csv", "students/ana.html", "week1/reports/bo.html", "week3/results/cy.json"
    for name in lost:
        (room.out / name).unlink()
    sample.run()
    assert room.snapshot().keys() == before.keys()


def test_a_week_is_an_ordinary_folder_that_only_the_term_grades(sample, room):
    sample.run()
    mark(room, kim="bo,style,best")
    assert "grader term term.yaml --out out" in room.run("report", "out/week2")
    assert "after slip days, 2 days late" in sample.text("week2/grades.csv")
    assert "is a week of a term" in room.run("grade", "--out=out/week2", code=2)
    assert "holds a term" in room.grade(submissions="w1", code=2)
    assert "term.yaml:week1" in room.run("show", "term.yaml", code=2)
    room.run("kit", "term.yaml:week2", "--out=kit")
    assert "Illness" not in str(room.snapshot("kit"))


def test_a_students_page_holds_nothing_of_anyone_elses(sample):
    sample.run()
    page = sample.text("students/di.html")
    assert ("Di Sample" in page, "Enrolled late" in page) == (True, True)
    assert [word for word in ("Ana", "Bo S", "Cy", "Illness", 'href="w') if word in page] == []
