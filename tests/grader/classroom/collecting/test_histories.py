"""Downloads that hold every attempt, with its time. Names are invented."""

import pytest

LATE = "due: 2026-10-02 23:59\ntimezone: Europe/Madrid\nlate: {percent_per_day: 30}\n"
ANA = "Ana Ruiz_41"


def hand_in(room, attempts, into="class", who="41-900 - Ana Ruiz"):
    for time, code in attempts.items():
        day, clock = time.split()
        room.write({f"{who} - {day} Oct 2026 {clock}/tiny.py": code}, into)


def counted(room):
    return {student: (row["score"], row["attempt"]) for student, row in room.rows().items()}


@pytest.mark.parametrize(
    ("rule", "exception", "expected"),
    [
        ("last", "", ("40", "3")),
        ("best", "", ("70", "2")),
        ("best", "2,2026-10-02 12:00", ("100", "2")),
        ("last", ",2026-10-02 12:00", ("100", "3")),
    ],
)
def test_each_attempt_has_its_own_penalty(room, rule, exception, expected):
    hand_in(room, {"2 2359": room.HALF, "3 000": room.RIGHT, "4 900": room.RIGHT + "# Again"})
    room.write({"a.csv": f"student,attempt,submitted\n{exception and f'Ana Ruiz,{exception}'}"})
    room.grade("--adjustments=a.csv", assignment=room.course(f"{LATE}attempts: {rule}"))
    assert counted(room) == {ANA: expected}
    assert f"Attempt {expected[1]} counts" in room.page(ANA)


def test_a_time_given_for_work_that_was_handed_in_twice_applies(room):
    hand_in(room, {"3 900": room.RIGHT, "3 905": room.RIGHT})
    room.write({"a.csv": "student,submitted\nAna Ruiz,2026-10-02 12:00"})
    room.grade("--adjustments=a.csv", assignment=room.course(LATE))
    assert room.scores() == {ANA: "100"}


def test_a_second_download_adds_only_its_new_attempts(room):
    first = {"1 900": room.NONE, "2 900": room.HALF}
    hand_in(room, first)
    hand_in(room, first | {"3 900": room.RIGHT}, "again", "41-900 - Ana Gil")
    hand_in(room, {"3 900": room.HALF}, "again", "42-900 - Bo Lee")
    room.grade()
    room.grade("again")
    assert counted(room) == {ANA: ("100", "3"), "Bo Lee_42": ("50", "1")}
    assert len(room.result(ANA)["attempts"]) == 3


def test_work_from_another_source_follows_the_last_attempt(room):
    for download in ("class", "again"):
        hand_in(room, {"1 900": room.NONE, "2 900": room.HALF}, download)
    room.write({"mailed/Ana Ruiz.py": room.RIGHT})
    room.grade("mailed", "again")
    assert counted(room) == {ANA: ("100", "3")}


@pytest.mark.slow
def test_thirty_attempts_are_graded(room):
    hand_in(room, {f"{n} 900": (room.HALF, room.NONE)[n % 2] for n in range(1, 31)})
    hand_in(room, {"7 900": room.RIGHT})
    room.grade(assignment=room.course("attempts: best"))
    assert counted(room) == {ANA: ("100", "7")}


def test_a_deadline_needs_the_zone(room):
    hand_in(room, {"2 900": room.RIGHT})
    course = room.course("due: 2026-10-02 23:59+02:00")
    assert "set `timezone`" in room.grade(assignment=course, code=2)


@pytest.mark.parametrize(
    ("due", "times", "given", "doubt"),
    [
        ("2026-10-25 02:45+02:00", ["25 230"], "", "lateness is unknown"),
        ("2026-10-25 02:45+02:00", ["25 230"], "Ana Ruiz,2026-10-25 02:30+02:00", ""),
        ("2026-10-25 23:59", ["25 230"], "", ""),
        ("2026-10-25 23:59", ["25 210", "25 250"], "", "the last is unknown"),
    ],
)
def test_an_hour_that_the_clocks_repeat_is_in_doubt_where_it_matters(
    room, due, times, given, doubt
):
    hand_in(room, {time: f"{room.RIGHT}# {time}" for time in times})
    book = "Username,First Name,Last Name,tiny Points Grade <Numeric MaxPoints:10>\n#ar,Ana,Ruiz,"
    room.write({"book.csv": book, "a.csv": f"student,submitted\n{given}"})
    course = room.course(LATE.replace("2026-10-02 23:59", due))
    room.grade("--gradebook=book.csv", "--adjustments=a.csv", assignment=course)
    assert doubt in room.rows()[ANA]["notes"]
    assert room.table("brightspace-gradebook.csv")[1][3] == ("" if doubt else "10.00")
