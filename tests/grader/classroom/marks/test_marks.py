"""Marks by hand, from tables that people edit. Names are invented."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from grader import InputError
from grader._classroom.marks.rows import MarksTable

LATE = "due: 2026-10-02 23:59\ntimezone: Europe/Madrid\nlate: {percent_per_day: 10}\n"
HEADER = "student,item,points,comment,file,line\n"


@pytest.fixture
def marked(room):
    """Grade ana (100) and bo (50), with 20 points for style, and these tables."""
    room.write({"ana.py": room.RIGHT, "bo.py": room.HALF}, "class")

    def grade(*options, course="manual: {style: 20}", code=0, **tables):
        room.write({f"{name}.csv": HEADER + rows for name, rows in tables.items()}, "out/marks")
        return room.grade(*options, assignment=room.course(course), code=code)

    return grade


def test_marks_add_to_the_total_and_the_unmarked_have_no_score(room, marked):
    assert "Still to mark, and so left out of any upload: bo" in marked(kim="ana,Style,15")
    ana, bo = room.rows().values()
    assert (ana["score"], ana["max_score"], ana["style mark"]) == ("115", "120", "15")
    assert (bo["score"], bo["raw_score"], bo["status"]) == ("", "50", "to mark")
    assert ana["status"] == "graded"
    assert "Still to mark" in room.page("bo")
    assert "Grader faults" not in (room.out / "index.html").read_text()


def test_report_and_grade_give_one_order_and_never_touch_the_tables(room, marked):
    late = "student,submitted,score,bonus,reason\nana,2026-10-03 10:00,,2,Extra\nbo,,110,,Appeal"
    room.write({"a.csv": late})
    options = {"course": LATE + "manual: {style: 20}"}
    marked("--adjustments=a.csv", **options)
    assert room.scores() == {"ana": "", "bo": "110"}
    room.write({"marks/kim.csv": "Week 3\n\nStudent;Points\nana;17,5\nbo;3"}, "out")
    tables = room.snapshot("out/marks")
    room.run("report", "out")
    assert room.scores() == {"ana": "107.5", "bo": "110"}  # 100 + 17.5 - 12 + 2
    steps = ("from the checks", "by hand: style", "1 day late", "bonus: Extra", "Final score")
    places = [room.page("ana").index(step) for step in steps]
    assert places == sorted(places)
    before = room.snapshot()
    assert "0 graded now" in marked("--adjustments=a.csv", **options)
    assert room.snapshot() == before
    assert room.snapshot("out/marks") == tables


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tables", "score", "remark"),
    [
        ({"kim": "ana,style,15", "lou": "ana,style,15"}, "115", ""),
        ({"kim": "ana,style,15", "lou": "ana,style,12"}, "", "15 in marks/kim.csv, line 2; 12 in"),
        ({"kim": "ana,style,15\nana,style,12"}, "", "disagree"),
        ({"kim": "ana,style,21"}, "", "over the maximum of 20"),
        ({"kim": "ana,style,0"}, "100", ""),
        ({"kim": "ana,style,20\nana,style,-2,Long\nana,style,−1.5,Odd"}, "116.5", ""),
        ({"kim": "ana,style,20\nana,style,-2,Long", "lou": "ana,style,18"}, "118", ""),
        ({"kim": "ana,style,20", "lou": "ana,style,-2,Long"}, "118", ""),
        ({"kim": "ana,style,20\nana,style,-2,Long", "lou": "ana,style,-2,Long"}, "118", ""),
        ({"kim": "ana,style,20\nana,style,-2,Long\nana,style,-2,Long,,2"}, "118", ""),
        ({"kim": "ana,style,20\nana,style,-2,Long,,2\nana,style,-2,Long,,3"}, "116", ""),
        ({"kim": "ana,style,20\nana,style,+1,Neat"}, "120", ""),
        ({"kim": "ana,style,1\nana,style,-2,Long"}, "100", ""),
        ({"kim": "ana,style,20\nana,style,-2,Long\nana,style,-2,Long"}, "118", "counts once"),
        ({"kim": "ana,style,-2,Long"}, "", "no mark for it to change"),
        ({"kim": "ana,stile,15"}, "", "did you mean 'style'?"),
        ({"kim": "ana,style,15,Here,ana.py,99"}, "115", "shown with no line"),
    ],
)
def test_a_mark_in_doubt_gets_a_remark_and_is_never_guessed(room, marked, tables, score, remark):
    marked(**tables)
    row = room.rows()["ana"]
    assert row["score"] == score
    assert remark in row["notes"]
    assert bool(row["notes"]) == bool(remark)


def test_whatever_is_not_used_is_named(room, marked):
    room.write(
        {"notes.pdf": "x", "~$kim.xlsx": "x", "wide.csv": "student,style\nbo,3"}, "out/marks"
    )
    room.write({"roster.csv": "student\nana\nbo\ncy"})
    said = marked("--roster=roster.csv", kim="anna,style,3\ncy,style,3")
    for remark in ("notes.pdf: is not used", "'style' is not used", "mean 'ana'?", "cy: has no"):
        assert remark in said
    assert "~$" not in said
    assert "no `manual` items" in marked(course="", kim="ana,style,3,Neat")
    assert room.scores() == {"ana": "100", "bo": "50", "cy": ""}
    assert "Neat" in room.page("ana")


@pytest.mark.parametrize(
    ("rows", "error"),
    [("ana,style,good", "must be a number"), (",style,3", "no student"), ("ana,,,Hm,,2.5", "line")],
)
def test_a_table_that_cannot_be_read_changes_nothing(room, marked, rows, error):
    marked(kim="ana,style,15")
    assert error in marked(kim=rows, code=2)
    assert "kim.csv, line 2" in room.run("report", "out", code=2)
    assert room.scores()["ana"] == "115"


def test_a_mark_on_work_that_has_changed_applies_with_a_remark(room, marked):
    marked()
    room.write({"bo.py": room.RIGHT}, "class")
    for _ in range(2):  # The first run is also the first to see the table.
        marked(kim="bo,style,10,Look,,2")
        assert room.scores()["bo"] == "110"
        assert "marked on earlier work" in room.rows()["bo"]["notes"]
    assert room.result("bo")["comments"][0]["line"] == 0
    marked(kim="bo,style,11")
    assert room.rows()["bo"]["status"] == "graded"


def test_comments_stand_beside_their_lines_as_text(room, marked):
    marked(kim='ana,style,20\nana,style,-2,"<b>Why</b>\ntwice?",,3\nana,,,\'=1 is fine')
    line = room.page("ana").split('id="source0-3"')[1].split("</li>")[0]
    assert "&lt;b&gt;Why&lt;/b&gt;\ntwice?" in line
    assert "style -2" in line
    assert "<p>=1 is fine" in room.page("ana")
    room.remove("out/marks")
    room.run("report", "out")
    assert "twice" not in room.page("ana")


def test_only_the_marked_are_uploaded_and_a_team_sees_only_what_it_shares(room):
    people = [("Ana A", "T1"), ("Bo B", "T1"), ("Cy C", "T2")]
    rows = (
        f"Participant {n},{name},{t},{n}@example.edu,,120" for n, (name, t) in enumerate(people)
    )
    header = "Identifier,Full name,Group,Email address,Grade,Maximum grade"
    room.write({"sheet.csv": "\n".join([header, *rows])})
    room.write({f"T{n}_7{n}_assignsubmission_file/tiny.py": room.RIGHT for n in (1, 2)}, "class")
    room.grade("--gradebook=sheet.csv", assignment=room.course("manual: {style: 20}"))
    marks = "0@example.edu,style,15,Shared\nBo B,style,15,Shared\nBo B,,,Personal"
    room.write({"marks/kim.csv": HEADER + marks}, "out")
    room.run("report", "out")
    assert [row[4] for row in room.table("moodle-worksheet.csv")[1:]] == ["115.00", "115.00", ""]
    with zipfile.ZipFile(room.out / "moodle-feedback.zip") as archive:
        (page,) = (archive.read(name).decode() for name in archive.namelist())
    assert "<strong>115</strong> / 120" in page
    assert ("Shared" in page, "Personal" in page) == (True, False)


def test_the_groups_of_the_class_page_are_stored(room, marked):
    room.write({"cy.py": room.HALF + "# cy"}, "class")
    marked()
    stored = json.loads((room.out / "groups.json").read_bytes())
    assert stored["groups"][0] == {"title": "Wrong answer: double(1)", "students": ["bo", "cy"]}


def test_items_need_names_of_their_own(marked):
    assert "a name of its own" in marked(course="manual: {style: 1, Style: 2}", code=2)


def test_a_marked_class_that_was_stored_earlier_takes_new_marks(room):
    """samples/marked has version 1 of all that marks and attempts store. Never edit it."""
    shutil.copytree(Path(__file__).parent / "samples/marked", room.out)
    room.run("report", "out")
    assert room.scores() == {"ana": "106", "bo": "", "cy": ""}
    assert "Too long." in room.page("ana")
    room.write({"marks/lou.csv": "student,points\nbo,10"}, "out")
    room.run("report", "out")
    assert room.scores()["bo"] == "62"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ana,style,15", "needs a header with student"),
        pytest.param(f"{HEADER}ana,,,{'x' * 10_001}", "over 10,000 characters", id="long"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused(room, text, words):
    room.write({"kim.csv": text})
    with pytest.raises(InputError, match=words):
        MarksTable(Path("kim.csv"))


def test_points_need_an_item_where_there_are_two_and_a_repeated_mark_is_one(room, marked):
    marked(
        course="manual: {style: 20, proof: 10}", kim="ana,,5\nbo,style,5\nbo,style,5\nbo,proof,1"
    )
    assert room.scores() == {"ana": "", "bo": "56"}
    assert "which names no item; choose from proof, style" in room.rows()["ana"]["notes"]
    assert "counts once" not in room.rows()["bo"]["notes"]


def test_a_change_has_a_column_of_its_own_and_needs_no_sign(room, marked):
    marked()
    table = "student,points,change,comment,work\nana,15,2,Neat,done\nbo,9,,,\nbo,,-1,Long,"
    room.write({"marks/kim.csv": table}, "out")
    room.run("report", "out")
    assert room.scores() == {"ana": "117", "bo": "58"}
    assert [row["notes"] for row in room.rows().values()] == ["", ""]


@pytest.mark.parametrize(
    ("rows", "was_read", "scores"),
    [
        ("ana,+1,Neat,\nbo,2,,\nbo,+2,Neat,", True, ["", "54"]),
        ("ana,+1,Neat,\nbo,2,,\nbo,+2,Neat,", False, ["", ""]),
        ("ana,+1,Neat,{ana}\nbo,2,,{bo}\nbo,+2,Tidy,{bo}", False, ["", "54"]),
        ("ana,2,,\nana,+2,,\nbo,7,No base case,", True, ["", "57"]),
    ],
)
def test_a_plus_that_a_spreadsheet_dropped_gives_the_right_score_or_none(
    room, marked, rows, was_read, scores
):
    marked()
    work = {
        student: "w" + room.result(student)["submission_digest"][:11] for student in room.rows()
    }
    table = "student,points,comment,work\n" + rows.format(**work)
    if was_read:
        room.write({"marks/kim.csv": table}, "out")
        assert "spreadsheet" not in room.run("report", "out") + room.run("report", "out")
    room.write({"marks/kim.csv": table.replace("+", "")}, "out")
    for _ in range(2):
        assert "move it to a column `change`" in room.run("report", "out")
        assert list(room.scores().values()) == scores
    room.write({"marks/kim.csv": "student,points,change,comment\nana,1,0,Neat"}, "out")
    room.run("report", "out")
    assert room.scores()["ana"] == "101"
