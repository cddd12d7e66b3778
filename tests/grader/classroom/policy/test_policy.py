from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from grader import InputError, Result
from grader._assignments.finding import find_assignment
from grader._classroom.policy.adjustments import Weeks, read_adjustments
from grader._classroom.policy.scores import Policy, Terms, policy_of
from grader._classroom.policy.times import read_moment
from grader._model.settings import Late

MADRID = ZoneInfo("Europe/Madrid")
DUE = datetime(2026, 10, 23, 21, 59, tzinfo=UTC)
POLICY = Policy(DUE, MADRID, Late(percent_per_day=10, max_percent=50, grace_minutes=15))


@pytest.mark.parametrize(
    "text",
    [
        "2026-10-23 23:59",
        "2026-10-23T23:59:00",
        "2026/10/23 11:59 pm",
        "23/10/2026 23:59",
        "10/23/2026 11:59:00 PM",
        "23 Oct 2026, 23:59",
        "October 23, 2026 at 11:59pm",
        "Friday, 23 October 2026, 11:59 PM",
        "viernes, 23 de octubre de 2026, 23:59",
        "23/10/2026 11:59 p. m.",
        "10/23/26 23:59",
        "Fri Oct 23rd 2026 23:59",
        "vie., 23 oct. 2026 a las 23:59 h",
        "23:59 23-Oct-26",
        "2026-10-23 23.59",
        "23.10.2026 23h59",
        "23 Oct 2026, Friday, 23:59",
        "2026-10-23 18:29 GMT-3:30",
        "2026-10-23T21:59:00Z",
        "2026-10-23 17:59 -04:00",
    ],
)
def test_a_moment_is_read_however_it_is_written(text):
    assert read_moment(text, MADRID, "here") == DUE


@pytest.mark.parametrize(("text", "month"), [("mar 3 2026", 3), ("mar, 3 nov 2026", 11)])
def test_mar_is_a_tuesday_only_beside_a_month(text, month):
    assert read_moment(f"{text} 12 pm", UTC, "here") == datetime(2026, month, 3, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("due: 02/10/2026 23:59", "line 2: .* write 2026-02-10 23:59 or 2026-10-02 23:59"),
        ("due: 2026-10-02", "no time of day"),
        ("due: 2026-10-02 23:59:00", "no time zone"),
        ("due: 2026-02-30 23:59:00Z", "not a date"),
        ("due: 2026-10-02 23:59 EST", "not a date"),
        ("due: 2026-10-25 02:30\ntimezone: Europe/Madrid", "change of the clocks"),
        ("timezone: Europe/Madird", "did you mean 'Europe/Madrid'"),
        ("due: 2026-13-01 9:00Z", "not a date"),
        ("due: 23 October 23:59Z", "not a date"),
        ("due: 23 Oct 11.05 pm", "not a date"),
        ("due: 23/10/2026 23:59Z\ndate_order: YMD", "not a date and time in the course's"),
        ("due: 10/13/2026 23:59Z\ndate_order: DMY", "not a date and time in the course's"),
        ("date_order: european", "line 2: date_order must be DMY"),
        ("late: {grace_minutes: 1:30}", "must be a whole number, not '1:30'"),
        ("timezone: EST", "not a time zone"),
        ("late: {percent_per_day: 10}", "late needs a line `due"),
        ("late:\n  grace: 10", "line 3: unknown key 'grace'; .*grace_minutes"),
        ("late:\n  percent_per_day: 10%", "must be a number"),
        ("timezon: UTC", "did you mean 'timezone'"),
        ("due:", "line 2: due has no value"),
        ("title:\N{NO-BREAK SPACE}One\nseed: 1", "no-break spaces"),
    ],
)
def test_a_doubtful_policy_is_refused(room, lines, message):
    with pytest.raises(InputError, match=message):
        policy_of(find_assignment(room.course(lines)))


@pytest.mark.parametrize(
    ("after", "raw", "final"),
    [
        (timedelta(minutes=15, seconds=59), 16, 16),
        (timedelta(minutes=16), 16, 14),
        (timedelta(days=1, seconds=59), 16, 14),
        (timedelta(days=1, minutes=1), 16, 12),
        (timedelta(days=30), 16, 6),
        (timedelta(days=3), 1.5, 0),
        (timedelta(days=3), None, None),
    ],
)
def test_each_day_begun_costs_a_share_of_the_maximum(after, raw, final):
    result = Result(assignment="a", student="s", score=raw, raw_score=raw, max_score=20, checks=())
    adjusted = POLICY.apply(result, Terms(submitted=DUE + after))
    assert (adjusted.raw_score, adjusted.score) == (raw, final)
    assert sum(each.points for each in adjusted.adjustments) == (final or 0) - (raw or 0)


@pytest.mark.parametrize(
    "text",
    [
        "student,extension,score,reason\nZoë,3 days,17.5,Ill\n",
        "\ufeffStudent;Extension;Score;Reason\r\n\r\nZoë;26.10.2026 23:59;17,5;Ill\r\n;;;\r\n",
        "Week one\n\nREASON\tscore\tdue\tstudent\tmy notes\nIll\t17.50\t73 h\tZoe\u0308\tx\n",
        'student, extension, score, reason,\nZoë , 2026-10-26 23:59, "1,75E+01", Ill,\n',
    ],
)
def test_a_table_is_read_as_people_save_it(room, text):
    room.write({"a.csv": text})
    (change,) = read_adjustments(Path("a.csv"), POLICY, 20, [], Weeks())
    assert change.student == "Zoë"
    # The clocks go back in between.
    assert change.terms["extension"] == datetime(2026, 10, 26, 23, 59, tzinfo=MADRID)
    assert (change.terms["score"], change.terms["score_reason"]) == (17.5, "Ill")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,score,reason\nana,17,5,Ill", "line 2 has more cells"),
        ('student,score,reason\nana,"1,250",Ill', "thousands or decimals"),
        ("student,score,reason\nana,21,Ill", "above the maximum"),
        ("student,score,reason\nana,+-1,Ill", "must be a number"),
        ("student,bonus\nana,1", "needs a reason"),
        ("student,submitted\nana,26-10-03 09:30", "years from the due time"),
        ("student,extension\nana,2 fortnights", "not a date"),
        ("student,score\nana,1", "needs a reason"),
        ('student,score,reason\nana,1,"Ill\nbob,2,Ill', "check its quotes"),
        ("student,extention,score\nana,1 day,", "did you mean 'extension'"),
        ("student,score,Score\n", "clash"),
        ("student,extension\nana,2", "no unit"),
        ("student,extension\nana,2025-10-26 10:00", "before the work is due"),
        ("student,extension\n,2 days", "names no student"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "CSV UTF-8"),
        (b"PK\x03\x04 and no more", "cannot be read as a workbook"),
        ("ana,1,Ill", "needs a header"),
        ("student,attempt,submitted\nana,first,2026-10-24 09:00", "attempt must be 1, 2 or so"),
        ("student,attempt,extension\nana,2,1 day", "an attempt goes only with `submitted`"),
        ('student,score,reason\nana,"1.234,5",Ill', "score 1234.5 is above the maximum"),
    ],
)
def test_a_doubtful_table_is_refused(room, text, message):
    room.write({"a.csv": text})
    with pytest.raises(InputError, match=message):
        read_adjustments(Path("a.csv"), POLICY, 20, [], Weeks())


def test_adjustments_change_scores_without_regrading(room):
    room.write({"ana.py": room.RIGHT, "bob.py": room.HALF, "cat.py": room.HALF}, "class")
    room.write({"roster.csv": "student,email\nana,\nbob,bob@example.edu\ncat,\ndan,\n"})
    course = room.course("due: 2026-10-23 23:59\ntimezone: UTC\nlate: {percent_per_day: 10}")
    assert "no trustworthy time" in room.grade(assignment=course)
    table = (
        "student,submitted,extension,score,reason\n"
        "ana,2026-10-26 09:00,1 day,,Illness\n"
        "bob@example.edu,,,80,Appeal upheld\n"
        "dan,,,60,Oral exam\n"
        "cta,,,1,Typed badly\n"
    )
    room.write({"a.csv": table})
    options = ("--adjustments=a.csv", "--roster=roster.csv")
    output = room.grade(*options, assignment=course)
    assert "1 graded now" in output  # dan, who has no result yet.
    assert "nobody is 'cta'; did you mean 'cat'?" in output
    assert room.scores() == {"ana": "80", "bob": "80", "cat": "50", "dan": "60"}
    assert [each["points"] for each in room.result("ana")["adjustments"]] == [0, -20]
    assert "Appeal upheld" in room.page("bob")
    assert room.rows()["bob"]["raw_score"] == "50"

    room.write({"a.csv": table + "BOB,,,70,Second thoughts\n"})
    assert "both set the score" in room.grade(*options, assignment=course, code=2)
    room.grade("--replace", assignment=course)
    assert room.scores() == {"ana": "100", "bob": "50", "cat": "50"}


def test_a_time_is_refused_where_nothing_is_due(room):
    room.write({"a.csv": "student,extension\nana,1 day"})
    with pytest.raises(InputError, match="line 2: nothing is due"):
        read_adjustments(Path("a.csv"), policy_of(find_assignment("tiny")), 20, [], Weeks())


def test_only_the_time_is_about_one_attempt_and_a_bonus_of_0_is_none(room):
    table = "student,attempt,submitted,bonus,reason\nana,1,2026-10-23 23:59,2,Extra\nbo,,,0,"
    room.write({"a.csv": table})
    changes = read_adjustments(Path("a.csv"), POLICY, 20, [], Weeks())
    assert [(change.student, change.attempt, change.terms) for change in changes] == [
        ("ana", 1, {"submitted": DUE}),
        ("ana", 0, {"bonuses": ((2, "Extra"),)}),
    ]


def test_a_bonus_makes_no_score_out_of_none():
    result = Result(assignment="a", student="s", score=None, raw_score=None, max_score=9, checks=())
    adjusted = POLICY.apply(result, Terms(bonuses=((2, "Extra"),)))
    assert (adjusted.score, adjusted.adjustments) == (None, ())


def test_a_time_zone_is_read_however_it_is_typed(room):
    policy = policy_of(find_assignment(room.course("timezone: america/new york")))
    assert policy.zone == ZoneInfo("America/New_York")


def test_a_file_too_large_for_a_table_is_not_read(room):
    with Path("a.csv").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(InputError, match="is over 50 MB"):
        read_adjustments(Path("a.csv"), POLICY, 20, [], Weeks())
