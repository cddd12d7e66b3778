"""Which weeks count for a student, and when their total is final."""

from datetime import UTC, datetime, timedelta

import pytest

ROSTER = "login,name\nana,Ana Sample\nbo,Bo Sample"


@pytest.fixture(autouse=True)
def roster(room):
    room.write({"roster.csv": ROSTER})


def days_ago(days):
    return f"{datetime.now(UTC) - timedelta(days=days):%Y-%m-%d %H:%M}+00:00"


def test_weeks_that_are_not_due_or_not_in_never_count_as_zero(term, room):
    term.plan([{}, {"extends": "unwritten"}, {"due": days_ago(-5)}], "roster: roster.csv")
    term.hand_in(1, "ana", room.RIGHT), term.hand_in(1, "bo", room.HALF)
    room.write({"w3/ana.py": room.NONE, "w2/.DS_Store": ""})
    assert "week2: no download yet at w2" in term.run()
    notes = "week2: no download | week3: not due"
    assert term.rows() == {
        "ana": ["100", "", "0", "0", "100", "could still move", notes],
        "bo": ["50", "", "", "0", "50", "could still move", notes],
    }


@pytest.mark.parametrize(
    ("slip_days", "extension", "notes"),
    [(0, "", "missing"), (1, "", "missing"), (3, "", "not due"), (0, "1 week", "not due")],
)
def test_work_is_missing_only_once_it_can_no_longer_come_at_no_cost(
    term, room, slip_days, extension, notes
):
    top = f"roster: roster.csv\nadjustments: a.csv\nslip_days: {slip_days}"
    term.plan([{"due": days_ago(2)}], top)
    room.write({"w1/ana.py": room.RIGHT, "a.csv": f"student,week,extension\nbo,all,{extension}"})
    term.run()
    assert term.rows()["bo"][-1] == f"week1: {notes}"


@pytest.mark.slow
def test_the_lowest_is_dropped_but_never_the_only_week(term, room):
    term.plan([{}, {"weight": 3}, {}, {"weight": 0}], "roster: roster.csv\ndrop_lowest: 1")
    term.hand_in(1, "ana", room.HALF)
    term.run()
    assert term.rows()["ana"][5] == "50"
    for week, code in (2, room.HALF), (3, room.RIGHT), (4, room.NONE):
        term.hand_in(week, "ana", code)
    term.run()
    assert term.rows()["ana"][5:] == ["75", "final", "week2: dropped"]


def test_slip_days_go_in_order_of_deadline_and_only_where_they_help(term, room):
    free = {"late": "{percent_per_day: 0}", "due": "2020-01-01 23:59"}
    weeks = [{"due": "2020-03-20 23:59"}, {"slip_days": 1}, free]
    term.plan(weeks, "slip_days: 3")
    room.write({"w1/Lab_ana_attempt_2020-03-23-12-00-00_tiny.py": room.RIGHT})
    term.hand_in(2, "ana", room.RIGHT, 12), term.hand_in(3, "ana", room.RIGHT)
    term.run()
    assert term.rows()["ana"][:4] == ["90", "90", "100", "3"]


def test_a_late_attempt_that_is_no_better_costs_no_slip_day(term, room):
    term.plan([{"attempts": "best"}], "slip_days: 3")
    term.hand_in(1, "ana", room.RIGHT), term.hand_in(1, "ana", f"{room.RIGHT}# Again", 12)
    term.run()
    assert term.rows()["ana"][:2] == ["100", "0"]


def test_work_that_may_be_a_students_is_no_final_zero(term, room):
    term.plan([{}, {}, {}], "roster: roster.csv")
    room.write({"w1/ana.py": room.RIGHT, "w1/bob.py": room.RIGHT, "w2/ana.py": room.RIGHT})
    room.write({"w2/Ana Sample.py": room.HALF, "w2/bo.py": room.RIGHT, "w3/ana.py": room.RIGHT})
    (room.path / "w3/bo").mkdir()
    term.run()
    rows = term.rows()
    assert rows["ana"][-2:] == ["could still move", "week2: no grade"]
    assert rows["bo"][-2:] == [
        "could still move",
        "week1: missing | week1: see the remarks | week3: no grade",
    ]
    assert (rows["bob"][0], rows["bob"][-2]) == ("100", "could still move")
    room.write({"roster.csv": "login,name,alias\nana,Ana Sample,\nbo,Bo Sample,bob"})
    term.run()
    assert ([*term.rows()], term.rows()["bo"][0]) == (["ana", "bo"], "100")


def test_students_are_followed_from_one_source_to_another_without_a_roster(term, room):
    term.plan([{}, {}, {}], "adjustments: a.csv")
    room.write({"a.csv": "student,assignment,excused\nBo Lee,week1,x"})
    moodle = "w{}/{}_{}_assignsubmission_file/tiny.py"
    room.write({moodle.format(1, "Ana Ruiz", 51): room.RIGHT, "w3/Ruiz, Ana.py": room.NONE})
    room.write({moodle.format(2, n, k): room.HALF for n, k in (("Ana Ruiz", 61), ("Bo Lee", 62))})
    assert "give the term a `roster`" in term.run()
    assert {student: row[:5] for student, row in term.rows().items()} == {
        "Ana Ruiz_51": ["100", "50", "0", "0", "50"],
        "Bo Lee_62": ["", "50", "0", "0", "25"],
    }


@pytest.mark.slow
def test_an_excused_students_work_is_not_uploaded(term, room):
    book = "Username,Week1 [Total Pts: 10 Score] |1,Other [Total Pts: 10 Score] |2\nana,,\nbo,,"
    room.write({"book.csv": book, "a.csv": "student,assignment,excused\nana,week1,Sí"})
    term.plan([{}, {}], "gradebook: book.csv\nadjustments: a.csv")
    for week in 1, 2:
        term.hand_in(week, "ana", room.NONE), term.hand_in(week, "bo", room.RIGHT)
    for _ in range(2):
        assert "week2, book.csv: is not filled in" in term.run()
    assert room.table("blackboard-gradebook.csv")[1:] == [["ana", ""], ["bo", "10.00"]]


def worksheet(*rows):
    header = (
        "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (submission)"
    )
    lines = (
        f"Participant {n},{name},{name[:2]}@x.edu,{status},,10,{t}" for n, name, status, t in rows
    )
    return "\n".join([header, *lines])


def test_moodles_numbers_are_for_one_week_and_its_times_hold_without_work(term, room):
    term.plan([{"gradebook": "1.csv"}, {"gradebook": "2.csv", "due": days_ago(2)}])
    moodle, time = "w{}/{}_{}_assignsubmission_file/tiny.py", "2020-01-01 10:00"
    first = [(n, name, "Submitted", time) for n, name in enumerate(["Ana R", "Bo L", "Cy I"], 1)]
    extended = f"No submission - Extension granted until: {days_ago(-5)}"
    second = (1, "Bo L", "", days_ago(3)), (2, "Ana R", extended, "-"), (3, "Cy I", "", days_ago(3))
    room.write({"1.csv": worksheet(*first), "2.csv": worksheet(*second)})
    room.write({moodle.format(1, name, n): room.RIGHT for n, name, *_ in first})
    room.write({moodle.format(2, "Bo L", 1): room.HALF})
    assert "but no work in the download" in term.run()
    assert {student: (row[1], row[-1]) for student, row in term.rows().items()} == {
        "Ana R_1": ("", "week2: not due"),
        "Bo L_2": ("50", ""),
        "Cy I_3": ("", "week2: no grade"),
    }
    term.plan(
        [{"gradebook": "1.csv"}, {"gradebook": "2.csv", "due": days_ago(2)}], "adjustments: a.csv"
    )
    room.write({"a.csv": "student,week,final score,reason\nBo L_2,week2,90,Appeal"})
    term.run()
    assert term.rows()["Bo L_2"][1] == "90"


def test_an_excuse_in_the_gradebook_holds_and_work_without_code_is_in_doubt(term, room):
    book = "Student,ID,SIS Login ID,Section,Week1 (1)\nPoints Possible,,,,10\nA,1,ana,,EX\nB,2,bo,,"
    room.write({"book.csv": book, "w1/bo/work.rar": "x"})
    term.plan([{}], "gradebook: book.csv")
    assert "To decide in week1: bo" in term.run()
    assert [row[-1] for row in term.rows().values()] == ["week1: excused", "week1: in doubt"]


def test_no_total_is_final_while_an_exception_names_nobody(term, room):
    term.plan([{}], "roster: roster.csv\nadjustments: a.csv")
    term.hand_in(1, "ana", room.RIGHT, 14)
    rows = "student,week,extension,bonus,reason\nana,all,1 day,,\nana,week1,3 days,,\n"
    for row, status in ("anna,week1,,2,Neat", "could still move"), ("", "final"):
        room.write({"a.csv": rows + row})
        term.run()
        assert term.rows()["ana"][2:4] == ["90", status]


def test_an_extension_for_a_week_with_no_work_leaves_the_total_final(term, room):
    term.plan([{}], "roster: roster.csv\nadjustments: a.csv")
    table = "student,week,extension,reason\nbo,all,1 day,Illness"
    room.write({"w1/ana.py": room.RIGHT, "a.csv": table})
    term.run()
    assert [row[-2] for row in term.rows().values()] == ["final", "final"]
