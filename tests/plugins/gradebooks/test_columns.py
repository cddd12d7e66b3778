"""The gradebooks of Blackboard and Brightspace. Names are invented."""

import pytest

TINY = "Tiny [Total Pts: 1,000 Score] |71"
BLACKBOARD = [
    ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"],
    ["=Lee", "Bo", "blee", "", "", "Yes"],
    ["Ruiz", "Ana", "aruiz", "0041", "2026-10-01 10:00:00", "Yes"],
]
GRADES = [
    ["Total [Total Pts: up to 1,020 Score] |70", TINY, "Heaps [Total Pts: 20 Score] |72"],
    ["3", "", "3"],
    ["4", "Needs Grading", "4"],
]
POINTS = "Tiny Points Grade <Numeric MaxPoints:20 Weight:10 Category:Labs CategoryWeight:30>"
BRIGHTSPACE = f"""\
OrgDefinedId,Username,Last Name,First Name,{POINTS},Heaps Points Grade <Numeric MaxPoints:5>,\
Calculated Final Grade Numerator,End-of-Line Indicator
#0042,#blee,Lee,Bo,7,1,8,#
#0041,#aruiz,Ruiz,Ana,,2,2,#
"""


@pytest.fixture
def blackboard(room):
    room.write({"Lab_aruiz_attempt_2026-10-01-10-52-33_tiny.py": room.HALF}, "class")
    rows = (who + grades for who, grades in zip(BLACKBOARD, GRADES, strict=True))
    return "\n".join("\t".join(f'"{cell}"' for cell in row) for row in rows)


def hand_in(room, who, code, into="class"):
    room.write({f"{who} - Oct 1, 2026 905 AM/tiny.py": code}, into)


def test_blackboards_upload_has_one_grade_column(room, blackboard):
    room.write({"book.xls": blackboard.encode("utf-16")})
    room.grade("--gradebook=book.xls")
    assert room.table("blackboard-gradebook.csv") == [
        [*BLACKBOARD[0][:4], TINY],
        ["'=Lee", "Bo", "blee", "", ""],
        ["Ruiz", "Ana", "aruiz", "0041", "500.00"],
    ]
    assert room.rows()["aruiz"]["notes"] == ""
    assert "had 4 in the gradebook" in room.grade("--gradebook=book.xls", "--column=72")


def test_blackboard_in_spanish(room, blackboard):
    header = ["Apellidos", "Nombre", "Nombre de usuario", "P1 [Puntos totales: 7,5 Puntuación] |9"]
    room.write({"book.csv": ";".join(header) + "\nRuiz;Ana;aruiz;"})
    assert "make sure it is the one" in room.grade("--gradebook=book.csv")
    assert room.table("blackboard-gradebook.csv") == [header, ["Ruiz", "Ana", "aruiz", "3.75"]]


@pytest.mark.parametrize(
    ("heading", "column", "problem"),
    [
        (TINY, "Total", "has no column for 'Total'"),
        ("Tiny [Total Pts: 20 Letter] |71", "Tiny", "as points out of a maximum"),
        ("Tiny |71", "Tiny", "as points out of a maximum"),
        ("Tiny [Total Pts: 0 Score] |71", "Tiny", "worth 0 points; set them in Blackboard"),
        ("Heaps [Total Pts: 9 Score] |71", "Heaps", "has several columns"),
    ],
)
def test_an_unfit_column_stops_the_run_before_grading(room, blackboard, heading, column, problem):
    room.write({"book.csv": blackboard.replace(TINY, heading)})
    assert problem in room.grade("--gradebook=book.csv", f"--column={column}", code=2)
    assert not room.out.exists()


def test_brightspaces_upload_has_one_grade_column_and_then_the_indicator(room):
    hand_in(room, "41-900 - Ana Ruiz", room.HALF)
    room.write({"book.csv": BRIGHTSPACE})
    assert "no column for 'Tries'" in room.grade("--gradebook=book.csv", "--column=Tries", code=2)
    room.grade("--gradebook=book.csv")
    assert room.table("brightspace-gradebook.csv") == [
        ["OrgDefinedId", "Username", "Last Name", "First Name", POINTS, "End-of-Line Indicator"],
        ["#0042", "#blee", "Lee", "Bo", "7", "#"],
        ["#0041", "#aruiz", "Ruiz", "Ana", "10.00", "#"],
    ]


def test_either_serves_as_a_roster(room, blackboard):
    room.write({"one.csv": blackboard, "two.csv": BRIGHTSPACE})
    room.grade("--roster=one.csv", "--roster=two.csv")
    assert sorted(room.scores().values()) == ["", "50"]


@pytest.mark.parametrize("second", ["class", "again"])
@pytest.mark.parametrize("listed", ["Lee,Bo", "Ruiz,Ana"])
def test_two_students_of_one_name_get_no_grade_by_that_name(room, second, listed):
    hand_in(room, "41-900 - Ana Ruiz", room.HALF)
    hand_in(room, "42-900 - Ana Ruiz", room.RIGHT, second)
    room.write({"book.csv": BRIGHTSPACE.replace("Lee,Bo", listed)})
    downloads = {second} - {"class"}
    room.grade(*downloads, "--gradebook=book.csv")
    assert [row[4] for row in room.table("brightspace-gradebook.csv")[1:]] == ["7", ""]
    assert [room.rows()[f"Ana Ruiz_{n}"]["status"] for n in (41, 42)] == ["review"] * 2
    room.write({"who.csv": "username,id\naruiz,brightspace:41\nblee,brightspace:42"})
    room.grade(*downloads, "--roster=who.csv")
    assert [row[4] for row in room.table("brightspace-gradebook.csv")[1:]] == ["20.00", "10.00"]


def test_an_export_without_names_gets_advice(room):
    hand_in(room, "41-900 - Ana Ruiz", room.HALF)
    room.write({"book.csv": f"Username,{POINTS},End-of-Line Indicator\n#aruiz,,#"})
    assert "export it with Last Name" in room.grade("--gradebook=book.csv")
