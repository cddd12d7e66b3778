"""Whatever an instructor gives is used, or named in a remark."""

from datetime import date, datetime
from pathlib import Path

import pytest

from grader import InputError
from grader._classroom.collecting.class_list import read_roster

COURSE = "due: 2026-10-02 23:59\ntimezone: Europe/Madrid\nlate: {percent_per_day: 10}\n"


@pytest.fixture
def pair(room):
    room.write({"ana.py": room.RIGHT, "bob.py": room.HALF}, "class")
    return room


@pytest.mark.parametrize(
    ("table", "ana", "bob"),
    [
        ("student,score,reason\nana,+2,Extra\nbob,-2.5,Style", "102", "47.5"),
        ("student;bonus;reason\nana;2;Extra\nbob;−60;Copied", "102", "0"),
        ("student,score,bonus,reason\nbob,60,1,Appeal\nbob,,2,Extra\nbob,,2,Extra", "100", "63"),
        ("student,score,submitted,reason\nana,+2,2026-10-03 09:00,Extra", "92", "50"),
    ],
)
def test_a_signed_number_adds_or_subtracts(pair, table, ana, bob):
    pair.write({"a.csv": table})
    pair.grade("--adjustments=a.csv", assignment=pair.course(COURSE))
    assert pair.scores() == {"ana": ana, "bob": bob}


def test_a_plus_that_a_spreadsheet_dropped_is_noticed(pair):
    pair.workbook("a.xlsx", [["student", "score", "reason"], ["ana", 2, "Extra"]])
    assert "may have been +2" in pair.grade("--adjustments=a.xlsx")
    assert pair.rows()["ana"]["status"] == "review"


def test_canvas_takes_a_score_above_its_maximum(pair):
    export = "Student,ID,SIS Login ID,Section,Tiny (1)\nPoints Possible,,,,10\nAna,7,ana,A,\n"
    pair.write({"canvas.csv": export, "a.csv": "student,score,reason\nana,+5,Extra"})
    pair.grade("--adjustments=a.csv", "--gradebook=canvas.csv")
    assert pair.table("canvas-gradebook.csv")[2][4] == "10.50"


def test_every_file_is_used_and_whatever_is_not_is_named(pair):
    pair.write(
        {
            "a.csv": "ana,70,,Sorted up\nstudent,score,grade,reason\nbob,60,,Appeal\nana,,15,Why",
            "b.csv": "student,bonus,reason\nana,1,Extra\ncat,1,Extra",
            "one.csv": "student,shoe size\nana,38\nbob,41\ncat,40",
            "two.csv": "student\ndan",
        }
    )
    options = ("--adjustments=a.csv", "--adjustments=b.csv", "--roster=one.csv", "--roster=two.csv")
    output = pair.grade(*options, "--source=git", "--source=folder")
    assert pair.scores() == {"ana": "101", "bob": "60", "cat": "", "dan": ""}
    for remark in (
        "a.csv: the column 'grade', line 1 are not used",
        "a.csv, line 4 (ana): changes nothing",
        "one.csv: the column 'shoe size' is not used",
        "cat: has no score for their bonus",
        "'folder' is used, and not 'git'",
    ):
        assert remark in output


@pytest.mark.parametrize("row", ["bob,60,,Appeal", "bob,+1,,Extra", "bob,,2026-10-03 09:00,"])
def test_a_decision_about_earlier_work_is_remarked_on_until_it_changes(pair, row):
    def grade(row):
        pair.write({"a.csv": f"student,score,submitted,reason\n{row}"})
        return pair.grade("--adjustments=a.csv", assignment=pair.course(COURSE))

    assert "bob:" not in grade(row)
    pair.write({"class/bob.py": pair.RIGHT})
    for _ in range(2):
        assert "bob: has new work, which earns 100" in grade(row)
    assert pair.rows()["bob"]["status"] == "review"
    assert "bob: has" not in grade("bob,100,,Second appeal")


@pytest.mark.parametrize(
    ("due", "handed_in", "score"),
    [("2026-10-31", "2026-11-01 23:30", "90"), ("2026-03-07", "2026-03-09 00:30", "80")],
)
def test_days_go_by_the_course_s_clocks(pair, due, handed_in, score):
    course = f"due: {due} 23:59\ntimezone: America/New_York\nlate: {{percent_per_day: 10}}"
    pair.write({"a.csv": f"student,submitted\nana,{handed_in}"})
    pair.grade("--adjustments=a.csv", assignment=pair.course(course))
    assert pair.scores()["ana"] == score


@pytest.mark.parametrize(
    ("lines", "cells", "score"),
    [
        (COURSE.replace("10}", "010}"), "2026-10-03 09:30,", "90"),
        (COURSE + "date_order: DMY", "03/10/2026 9:30,", "90"),
        (COURSE + "date_order: MDY", "03/10/2026 9:30,", "100"),
        (COURSE, "10/13/26 9:30,1 week", "60"),
        (COURSE, "2026-10-04 11:00,1 día 12 horas", "100"),
    ],
)
def test_numbers_dates_and_lengths_mean_what_they_say(pair, lines, cells, score):
    pair.write({"a.csv": f"student,submitted,extension\nana,{cells}"})
    pair.grade("--adjustments=a.csv", assignment=pair.course(lines))
    assert pair.scores()["ana"] == score


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_files_are_read_as_windows_saves_them(pair, encoding):
    files = {
        "course.yaml": "extends: tiny\r\ntitle: Práctica 3\r\n",
        "a.csv": "student;score;reason\r\nRaúl Muñoz;67,5;Revisión\r\n",
        "r.csv": "Nombre;Apellido(s);Nombre de usuario\r\nRaúl;Muñoz;bob\r\n",
    }
    pair.write({name: text.encode(encoding) for name, text in files.items()})
    output = pair.grade("--adjustments=a.csv", "--roster=r.csv", assignment="course.yaml")
    assert output.startswith("Práctica 3")
    assert (pair.scores()["bob"], pair.rows()["bob"]["name"]) == ("67.5", "Raúl Muñoz")
    assert "Revisión" in pair.page("bob")


def test_a_workbook_is_read_as_its_cells_show(pair):
    rows = [
        ["Week 3"],
        ["student", "submitted", "score", "reason"],
        ["ana", datetime(2026, 10, 3), 1.125, "Extra"],
    ]
    pair.workbook("a.xlsx", rows, {"C3": r"\+0.000;\-0.000"}, Notes=["Ask Bob"])
    output = pair.grade("--adjustments=a.xlsx", assignment=pair.course(COURSE))
    assert pair.scores()["ana"] == "91.125"
    assert "the sheet 'Notes' is not used" in output


@pytest.mark.parametrize(
    ("cells", "more", "message"),
    [
        ([None, 0.5], {"formats": {"C2": "0%"}}, "not '50%'"),
        ([None, "=40+2"], {}, "not '=40+2'"),
        ([date(2026, 10, 3), None], {}, "no time of day"),
        ([None, 1], {"Old": ["student", "score"]}, "could each be the table"),
    ],
)
def test_a_doubtful_workbook_is_refused(pair, cells, more, message):
    rows = [["student", "submitted", "score", "reason"], ["ana", *cells, "Why"]]
    pair.workbook("a.xlsx", rows, **more)
    assert message in pair.grade("--adjustments=a.xlsx", assignment=pair.course(COURSE), code=2)


def test_a_workbook_of_too_many_cells_is_refused(pair):
    pair.workbook("a.xlsx", [["student", "score"], *[{"XFD": 1}] * 130])
    assert "over 2,000,000 cells" in pair.grade("--adjustments=a.xlsx", code=2)


def test_a_name_that_two_students_have_changes_neither(pair):
    roster = "student,name\nana,Sam Lee\nbob,Sam Lee"
    pair.write({"r.csv": roster, "a.csv": "student,score,reason\nSam Lee,1,Appeal"})
    output = pair.grade("--adjustments=a.csv", "--roster=r.csv", code=2)
    assert "'Sam Lee' is ambiguous; write ana or bob" in output


def test_a_roster_may_have_a_rule_of_dashes_but_no_row_without_a_student(room):
    room.write({"ruled.csv": "student,team\n---,---\nana,Red", "gap.csv": "student,team\n,Red"})
    assert [person.name for person in read_roster(Path("ruled.csv"), [])] == ["ana"]
    with pytest.raises(InputError, match="line 2 names nobody"):
        read_roster(Path("gap.csv"), [])
