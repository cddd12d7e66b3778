"""Downloads from Canvas, Moodle and Gradescope, through to what is uploaded. Names are invented."""

import csv
import zipfile
from pathlib import Path

import pytest
from grader_plugins.gradebooks.cells import inert
from grader_plugins.sources.folder import loose

from grader import InputError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Heaps (9021),Tiny (9022),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,12.50,(read only)
"Okafor, Mira",4417,S004417,mokafor,ALG-1,17.50,,87.50
"Okafor, Mira",4418,S004418,mokafor2,ALG-1,EX,3.00,80.00
"Núñez, Zoë",4419,S004419,znunez,ALG-1,,EX,
"Lee, Bob",4420,S004420,blee,ALG-1,1.00,2.00,5.00
"Ito, Ken",4421,S004421,kito,ALG-1,,,
"Ruiz, Ana",4422,S004422,aruiz,ALG-1,,,
"Student, Test",4999,,,ALG-1,,,
"""
UNFILLED = [row[6] for row in csv.reader(CANVAS.splitlines())]
GRADESCOPE = """\
---
submission_1:
  :submitters:
  - :name: Mira Okafor
    :sid: '004417'
    :email: mokafor@example.edu
  - :name: Zoë Núñez
    :sid:
    :email: zoe@example.edu
  :created_at: 2026-10-03 18:04:11.120000000 Z
  :results:
    tests:
    - output: |
        ...
        :created_at: 1999-01-01 00:00:00.000000000 Z
  :history:
  - :created_at: 2026-10-01 18:04:11.120000000 Z
...
submission_2:
  :submitters:
  - :name: Mira Okafor
    :sid: 0071
  :created_at: &1 2026-10-02 16:59:30.000000000 -07:00
submission_3:
  :submitters:
  - :name: Bob Lee
"""


def test_canvas_from_download_to_gradebook(room):
    uuid = "0b9e6c1e-7d0a-4c57-9d55-3f2f6f4f8a10"
    download = {
        "okaformira_4417_880231_tiny-1.py": "from my_2_helper import double, negate\n",
        "okaformira_4417_880232_my_2_helper-" + uuid + ".py": room.RIGHT,
        "okaformira_LATE_4418_880240_tiny.py": room.HALF,
        "núñezzoë_4419_880250_tiny.py": room.RIGHT,
        "leebob_4420_text.html": "<p>Sorry</p>",
        "teamkestrel_4421_880260_tiny.py": room.HALF,
        "gonesam_4500_880270_tiny.py": room.RIGHT,
        "notes.txt": "",
    }
    room.zip("submissions.zip", download)
    room.write(
        {"canvas.csv": CANVAS, "groups.csv": "login,group\nkito,Team Kestrel\naruiz,Team Kestrel"}
    )
    output = room.grade("--gradebook=canvas.csv", submissions="submissions.zip")
    assert "is credited to Ito, Ken alone" in output
    output = room.grade(
        "--gradebook=canvas.csv", "--roster=groups.csv", submissions="submissions.zip"
    )
    uploaded = room.table("canvas-gradebook.csv")
    assert [row[:5] for row in uploaded] == [row[:5] for row in csv.reader(CANVAS.splitlines())]
    # No other column is uploaded, as it would undo what has changed in Canvas since.
    column = ["Tiny (9022)", "", "12.50", "12.50", "6.25", "EX", "2.00", "6.25", "6.25", ""]
    assert [row[5:] for row in uploaded] == [[cell] for cell in column]
    for remark in (
        "okaformira_4418: is marked late",
        "okaformira_4418: had 3.00",
        "núñezzoë_4419: is EX",
        "leebob_4420_text.html is not graded",
        "gonesam_4500: gonesam_4500_880270_tiny.py matches nobody",
        "notes.txt: is not graded",
    ):
        assert remark in output
    assert (room.scores()["leebob_4420"], room.scores()["gonesam_4500"]) == ("", "100")
    assert room.rows()["gonesam_4500"]["status"] == "review"
    assert "Test" not in (room.out / "grades.csv").read_text(encoding="utf-8")

    # As a Spanish spreadsheet saves it, and with another column asked for.
    saved = CANVAS.replace(", ", "\0").replace(",", ";").replace(".", ",").replace("\0", ", ")
    room.write({"canvas.csv": "\ufeff" + saved})
    room.grade("--gradebook=canvas.csv", "--column=heaps", submissions="submissions.zip")
    assert room.table("canvas-gradebook.csv")[3][5:] == ["20.00"]


@pytest.mark.parametrize("typed", ["Montículos", "Monti\u0301culos", "monticulos"])
def test_a_column_is_found_however_its_accents_are_typed(room, typed):
    room.write({"canvas.csv": CANVAS.replace("Heaps", "Montículos"), "class/blee.py": room.RIGHT})
    room.grade("--gradebook=canvas.csv", f"--column={typed}")
    assert room.table("canvas-gradebook.csv")[6][5:7] == ["20.00"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("Tiny (", "Tries ("), "pass --column with one of 'Heaps (9021)', 'Tries (9022)'"),
        (("Heaps (", "Tiny ("), "several columns"),
        (("12.50", "0.00"), "worth 0 points"),
        (("    Points Possible", ""), "no row `Points Possible`"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused_before_grading(room, change, message):
    room.write({"canvas.csv": CANVAS.replace(*change), "class/ana.py": room.RIGHT})
    assert message in room.grade("--gradebook=canvas.csv", code=2)
    assert not room.out.exists()


@pytest.mark.parametrize(
    ("header", "word", "yes", "maximum"),
    [
        (
            "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,"
            "Last modified (grade),Feedback comments",
            *("Participant ", "Yes", "20.00"),
        ),
        (
            "Identificador,Nombre completo,Grupo,Calificación,Calificación máxima,"
            "La calificación puede ser cambiada,Última modificación (calificación),"
            "Comentarios de retroalimentación",
            *("Participante", "Sí", '"20,00"'),
        ),
    ],
    ids=["English", "Spanish"],
)
def test_moodle_from_download_to_worksheet_and_feedback(room, header, word, yes, maximum):
    people = [
        (5120, "Zoë Núñez", "", yes),
        (5121, "Zoë Núñez", "", yes),
        (37, "Bob Lee", "", yes),  # His number is also the group's.
        (5123, "Ken_Ito", "Team Kestrel", yes),
        (5124, "Ana Ruiz", "Team Kestrel", yes),
        (5125, "Sam Locked", "", "No"),
    ]
    lines = [f"{word}{n},{name},{group},,{maximum},{can},-,- Hi" for n, name, group, can in people]
    room.write({"sheet.csv": "\n".join([header, *lines])})
    download = {
        "Zoë Núñez_5120_assignsubmission_file/src/tiny.py": room.RIGHT,
        "Zoë Núñez_5121_assignsubmission_file_/tiny.py": room.NONE,
        "Team Kestrel_37_assignsubmission_file/tiny.py": room.HALF,
        "Sam Locked_5125_assignsubmission_file_tiny.py": room.RIGHT,
    }
    room.zip("download.zip", download)
    output = room.grade("--gradebook=sheet.csv", submissions="download.zip")
    filled = room.table("moodle-worksheet.csv")
    assert filled[0] == header.split(",")
    assert [row[3] for row in filled[1:]] == ["20.00", "0.00", "", "10.00", "10.00", ""]
    assert [row[0] for row in filled[1:]] == [f"{word}{person[0]}" for person in people]
    assert {tuple(row[6:]) for row in filled[1:]} == {("-", "- Hi")}
    assert "has a locked grade" in output
    assert "Nothing to grade from Bob Lee_37" in output

    page = "Zoë Núñez_5121_assignsubmission_file_feedback.html"
    with zipfile.ZipFile(room.out / "moodle-feedback.zip") as feedback:
        numbers = sorted(name.split("_")[1] for name in feedback.namelist())
        assert numbers == ["37", "5120", "5121"]
        assert b"987654" not in feedback.read(page)
    Path("sheet.csv").unlink()
    room.run("report", "out", "--release", "--jobs=1")
    with zipfile.ZipFile(room.out / "moodle-feedback.zip") as feedback:
        assert feedback.read(page).decode() == room.page("Zoë Núñez_5121")
    assert room.table("moodle-worksheet.csv") == filled


def test_a_matching_name_with_another_id_is_explained(room):
    room.zip(
        "export.zip", {"submission_metadata.yml": GRADESCOPE, "submission_1/tiny.py": room.RIGHT}
    )
    room.write({"roster.csv": 'name,sid\n"Okafor, Mira",S004417\n"Ito, Ken",1\n"Ruiz, Ana",2\n'})
    output = room.grade("--roster=roster.csv", submissions="export.zip")
    row = room.rows()["Mira Okafor_004417"]
    assert row["status"] == "review"
    assert "has the sid 004417, but Okafor, Mira in the class list has S004417" in row["notes"]
    assert "Ito, Ken_1; " in output


def test_gradescope_gives_groups_and_times(room):
    export = {
        "submission_metadata.yml": GRADESCOPE,
        "submission_1/tiny.py": room.RIGHT,
        "submission_2/tiny.py": room.RIGHT,
        "submission_4/tiny.py": room.HALF,
    }
    room.zip("export.zip", {f"assignment_9_export/{name}": text for name, text in export.items()})
    course = room.course("due: 2026-10-02 23:59\ntimezone: UTC\nlate: {percent_per_day: 10}")
    output = room.grade(assignment=course, submissions="export.zip")
    assert room.scores() == {
        "Mira Okafor_004417": "90",
        "Zoë Núñez_zoe@example.edu": "90",
        "Mira Okafor_0071": "100",
        "Bob Lee": "",
        "submission_4": "50",
    }
    assert "submission_3: has no readable time" in output
    assert "its author is unknown" in output
    with zipfile.ZipFile("export.zip") as archive:
        archive.extractall("class")
    assert "0 graded now" in room.grade(assignment=course)


def test_two_submissions_of_one_student_fill_no_row(room):
    room.write({"canvas.csv": CANVAS, "class/blee.py": room.RIGHT, "class/BLEE/a.py": room.NONE})
    assert "one of several submissions" in room.grade("--gradebook=canvas.csv")
    assert (room.scores()["BLEE-1"], room.scores()["blee-2"]) == ("0", "100")
    assert [row[-1] for row in room.table("canvas-gradebook.csv")] == UNFILLED


@pytest.mark.parametrize(
    ("names", "source", "expected"),
    [
        (
            ["week/ana.py", "week/bob/a.py", "__MACOSX/._a"],
            "folder",
            {"ana": ["ana.py"], "bob": ["a.py"]},
        ),
        (["ana/tiny.py"], "folder", {"ana": ["tiny.py"]}),
        (
            ["hw_1_2_ana.py", "hw_1_2_bob.py"],
            "folder",
            {"hw_1_2_ana": ["hw_1_2_ana.py"], "hw_1_2_bob": ["hw_1_2_bob.py"]},
        ),
        (
            ["LATE_anon_Xk3fQ_88_a.py", "anon_12345_89_a-7.py"],
            "canvas",
            {"anon_Xk3fQ": ["a.py"], "anon_12345": ["a.py"]},
        ),
        (["o-neil_late_7_88_1_2_a.py"], "canvas", {"o-neil_7": ["1_2_a.py"]}),
        (["Default group_assignsubmission_file/a.py"], "moodle", {"Default group": ["a.py"]}),
        (
            [
                "A B_1_assignsubmission_file_a.py",
                "A B_1_assignsubmission_file_b_c.py",
                "A B_1_assignsubmission_onlinetext/t.html",
            ],
            "moodle",
            {"A B_1": ["a.py", "b_c.py"]},
        ),
    ],
)
def test_layouts_are_recognised(room, names, source, expected):
    room.zip("class.zip", dict.fromkeys(names, "pass"))
    found, files, _ = room.handins("class.zip")
    assert (found, {student: sorted(each) for student, each in files.items()}) == (source, expected)


def test_the_later_of_two_canvas_uploads_counts(room):
    room.write({"a_1_99_tiny.py": "old", "a_1_100_tiny-1.py": "new"}, "class")
    assert room.handins()[1] == {"a_1": {"tiny.py": b"new"}}
    room.grade()
    assert "tiny.py was set aside, as tiny-1.py seems" in room.result("a_1")["flags"][0]


def test_a_zip_keeps_accents_and_empty_folders_and_stays_in_its_place(room):
    names = ["Zoë.py", "../escape.py", "idle/", "a.py", "a.py/b.py"]
    room.write({"class.zip": room.zipped(dict.fromkeys(names, ""))})
    _, files, remarks = room.handins("class.zip")
    assert files.keys() == {"Zoë", "idle", "a"}
    assert "leads out" in remarks["../escape.py"]
    assert "cannot be unpacked" in remarks["a.py/b.py"]


def test_a_zipped_folder_is_one_student_whatever_its_name_holds(room):
    names = ["Ana\xa0Ruiz/", "Ana\xa0Ruiz/tiny.py", "idle\\", "../outside/"]
    room.zip("class.zip", dict.fromkeys(names, ""))
    assert room.handins("class.zip")[1] == {"Ana Ruiz": {"tiny.py": b""}, "idle": {}}


def test_links_are_listed_and_not_followed(room):
    room.write({"class/ana.py": room.RIGHT})
    Path("class/bob.py").symlink_to("ana.py")
    _, files, remarks = room.handins()
    assert files.keys() == {"ana"}
    assert "symbolic link" in remarks["bob.py"]


@pytest.mark.parametrize("formula", ["=1", "+1", "-1", "@a", " =1", "\t=1", "a;=1", "a\n=1"])
def test_formulas_stay_text(formula):
    cells = inert(formula).replace("\t", ";").replace("\n", ";").split(";")
    assert not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)
    assert inert(formula).replace("'", "") == formula


ONE_COLUMN = "Student,ID,SIS Login ID,Section,Week 3 (1)\nPoints Possible,,,,10\nAna,7,ana,A,\n"


def test_the_only_column_is_filled_whatever_its_name(room):
    room.write({"canvas.csv": ONE_COLUMN, "class/ana.py": room.HALF})
    assert "Week 3 (1): is the column filled in" in room.grade("--gradebook=canvas.csv")
    assert room.table("canvas-gradebook.csv")[2][4] == "5.00"


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--gradebook=canvas.csv", "make it in Canvas first"),
        ("--column=Tiny", "pass --gradebook too"),
        ("--source=gradescope", "there is no submission_metadata.yml"),
    ],
)
def test_an_option_that_lacks_what_it_needs_is_refused(room, option, words):
    export = ONE_COLUMN.replace("Week 3 (1)", "Final Score")
    room.write({"canvas.csv": export, "class/ana.py": room.RIGHT})
    assert words in room.grade(option, code=2)


def test_work_that_fits_two_students_fills_neither_row(room):
    room.write({"canvas.csv": CANVAS, "class/Mira Okafor.py": room.RIGHT})
    assert "could be the work of" in room.grade("--gradebook=canvas.csv")
    assert [row[-1] for row in room.table("canvas-gradebook.csv")] == UNFILLED


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"submission_metadata.yml": "s1:\n  :submitters: [\n"}, "cannot be read"),
        ({"submission_metadata.yml": "s1:\n  :submitters: Ana\n"}, "not a list of submissions"),
        (
            {"submission_metadata.yml": "", "Ana_1_assignsubmission_file/a.py": ""},
            "could be from gradescope or moodle; say which",
        ),
        ({"Ana_1_assignsubmission_onlinetext/t.html": ""}, "it is not a file submission"),
    ],
)
def test_a_download_that_cannot_be_read_says_why(room, files, words):
    room.write(files, "class")
    with pytest.raises(InputError, match=words):
        room.handins()


@pytest.mark.parametrize(
    ("work", "stray", "words"),
    [
        (["ana_1_99_tiny.py"], "ana_1_text.html", "it is a text entry or a link"),
        (["Ana_1_assignsubmission_file/a.py"], "notes.txt", "not one that Moodle gives"),
        (
            ["submission_metadata.yml", "s1/a.py"],
            "notes.txt",
            "it is not in submission_metadata.yml",
        ),
    ],
)
def test_a_stray_file_in_a_download_is_named(room, work, stray, words):
    room.write(dict.fromkeys([*work, stray], ""), "class")
    assert words in room.handins()[2][stray]


@pytest.mark.parametrize(("count", "named"), [(1, "'0.py'"), (3, "'0.py' and 2 more")])
def test_loose_files_past_the_limit_are_named_and_the_rest_is_read(room, count, named):
    room.write({"tiny.py": room.RIGHT})
    for number in range(count):
        with Path(f"{number}.py").open("wb") as file:
            file.truncate(50_000_000)
    work = loose({path.name: path for path in sorted(Path().glob("*.py"))})(None)
    assert list(work.files) == ["tiny.py"]
    assert work.notes == (f"left out, being past the 50 MB limit: {named}",)


def test_a_loose_file_that_is_gone_is_no_empty_submission(room):
    with pytest.raises(InputError, match="it cannot be opened"):
        loose({"tiny.py": Path("gone.py")})(None)


def test_a_student_who_is_still_to_be_marked_keeps_their_grade_in_canvas(room):
    room.write({"canvas.csv": ONE_COLUMN.replace("A,\n", "A,4\n"), "class/ana.py": room.RIGHT})
    room.grade("--gradebook=canvas.csv", assignment=room.course("manual: {style: 5}"))
    assert room.table("canvas-gradebook.csv")[2][4] == "4"


def test_only_the_latest_gradebook_is_kept(room):
    room.write({"canvas.csv": ONE_COLUMN, "class/ana.py": room.RIGHT})
    room.workbook("canvas.xlsx", [line.split(",") for line in ONE_COLUMN.splitlines()])
    for name in ("canvas.csv", "canvas.xlsx"):
        room.grade(f"--gradebook={name}")
    assert [path.suffix for path in room.out.glob("gradebook-as-given.*")] == [".xlsx"]
