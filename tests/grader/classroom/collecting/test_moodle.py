"""What Moodle's worksheet says beside the grades. Names are invented."""

import csv
import io
import zipfile

import pytest

COURSE = "due: 2026-11-15 23:59\ntimezone: Europe/Madrid\nlate: {percent_per_day: 10}"
HEADER = (
    "Identificador;Nombre completo;Estado;Calificación;Calificación máxima;{};"
    "Última modificación (entrega);Última modificación (calificación)"
)
SUNDAY, MONDAY = "domingo, 15 de noviembre de 2026, 23:59", "lunes, 16 de noviembre de 2026, 09:15"
SENT = "Enviado para calificar"
EXTENDED = f"{SENT} - Se otorgó extensión hasta: martes, 17 de noviembre de 2026, 12:00"


def feedback(room):
    with zipfile.ZipFile(room.out / "moodle-feedback.zip") as archive:
        return {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sheet", "changeable"),
    [
        ("cp1252.csv", "La calificación puede ser cambiada"),
        ("utf-16.csv", "La calificación puede cambiarse"),
        ("utf-8.csv", "La calificación puede cambiarse"),
        ("sheet.xlsx", "La calificación puede ser cambiada"),
    ],
)
def test_a_spanish_class_from_download_to_upload(room, command, sheet, changeable):
    people = [  # Name, work, status, grade, whether it can change, hand-in time, upload.
        ("José Muñoz", room.RIGHT, SENT, None, "Sí", SUNDAY, "10.00"),
        ("Tomás Tarde", room.RIGHT, f"{SENT} - 9 horas después", None, "Sí", MONDAY, "9.00"),
        ("Inés Fija", room.RIGHT, SENT, 7, "No", SUNDAY, "7"),
        ("Álvaro Extra", room.HALF, SENT, None, "Sí", SUNDAY, "5.50"),
        ("Begoña Tope", room.RIGHT, SENT, None, "Sí", SUNDAY, "10.00"),
        ("Raúl Plazo", room.RIGHT, EXTENDED, None, "Sí", MONDAY, "10.00"),
        ("Noé Nada", None, "Sin entrega", None, "Sí", "-", ""),
    ]
    rows, download = [HEADER.format(changeable).split(";")], {}
    for number, (name, work, status, grade, can, time, _) in enumerate(people, 50):
        rows.append([f"Participante{number}", name, status, grade, "10,00", can, time, "-"])
        if work:
            download[f"{name}_{number}_assignsubmission_file/tiny.py"] = work
    room.zip("entregas.zip", download)
    if sheet.endswith(".xlsx"):
        room.workbook(sheet, [[10 if cell == "10,00" else cell for cell in row] for row in rows])
    else:
        csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
        room.write({sheet: text.getvalue().encode(sheet.removesuffix(".csv"))})
    room.write({"a.csv": "student,score,reason\nÁlvaro Extra,+5,Extra\nBegoña Tope,+5,Extra"})
    options = ("--out=out", f"--gradebook={sheet}", "--adjustments=a.csv", "--unconfined")
    done = command("grade", room.course(COURSE), "entregas.zip", *options)
    assert done.returncode == 0, done.stderr
    header, *upload = room.table("moodle-worksheet.csv")
    assert header == rows[0]
    assert [(row[1], row[3]) for row in upload] == [(each[0], each[-1]) for each in people]
    assert "Inés Fija_52: has a locked grade" in done.stdout
    assert "Begoña Tope_54: earns 10.50, but is capped" in done.stdout
    assert "no late penalty" not in done.stdout
    assert sorted(feedback(room)) == ["50", "51", "53", "54", "55"]
    assert "1 day late" in feedback(room)["51"]

    (room.path / sheet).unlink()
    (room.out / "moodle-worksheet.csv").unlink()
    assert command("report", "out").returncode == 0
    assert room.table("moodle-worksheet.csv") == [header, *upload]
    (kept,) = room.out.glob("gradebook-as-given.*")
    assert kept.suffix == (room.path / sheet).suffix
    kept.write_bytes(kept.read_bytes()[:200])
    assert "is missing or changed" in command("report", "out").stderr


@pytest.mark.parametrize(
    ("folders", "numbers"),
    [
        (["Team 1-1_2", "Team 11_1"], ["1", "2"]),
        (["Team 1-1-Ana Ruiz_1", "Team 1-1-Bob Lee_3", "Team 11-Cat Ito_2"], ["1", "2", "3"]),
    ],
    ids=["by group", "by member"],
)
def test_a_team_s_feedback_has_the_number_of_its_download(room, folders, numbers):
    room.write(
        {
            "sheet.csv": "Identifier,Full name,Group,Grade,Maximum grade\n"
            "Participant 1,Ana Ruiz,Team 1-1,,10\nParticipant 2,Cat Ito,Team 11,,10\n"
            "Participant 3,Bob Lee,Team 1-1,,10\nParticipant 4,Dan Poe,Team 3,,10",
            "a.csv": "student,score,reason\nAna Ruiz,60,Hospital\nDan Poe,70,Oral exam",
        }
    )
    for folder in folders:
        work = room.RIGHT if folder.startswith("Team 11") else room.HALF + "# By Team 1-1"
        room.write({f"class/{folder}_assignsubmission_file/tiny.py": work})
    output = room.grade("--gradebook=sheet.csv", "--adjustments=a.csv")
    grades = [row[3] for row in room.table("moodle-worksheet.csv")[1:]]
    assert grades == ["6.00", "10.00", "5.00", "7.00"]
    pages = feedback(room)
    assert sorted(pages) == numbers
    assert "Dan Poe_4: gets no feedback file" in output
    assert "alone" not in output
    if len(folders) == 2:
        assert "By Team 1-1" in pages["2"]
        assert "By Team 1-1" not in pages["1"]
        assert "Hospital" not in pages["2"]


@pytest.mark.parametrize("column", ["student id", "id", "student"])
@pytest.mark.parametrize("layout", ["{}_{}_assignsubmission_file/tiny.py", "{}_{}_9{}_tiny.py"])
def test_an_lms_s_number_is_not_a_student_id(room, column, layout):
    for name, number, work in (("ana", 12, room.RIGHT), ("bo", 31, room.NONE)):
        room.write({layout.format(name, number, number): work}, "class")
    room.write({"roster.csv": f"name,{column}\nAna,31\nBo,12"})
    room.grade("--roster=roster.csv")
    assert {row["name"]: row["score"] for row in room.rows().values()} == {"Ana": "100", "Bo": "0"}


def test_a_typed_number_is_not_moodle_s(room):
    sheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 12,Ana,,10"
    room.write({"sheet.csv": sheet, "class/12.py": room.RIGHT})
    assert "matches nobody" in room.grade("--gradebook=sheet.csv")
    assert room.table("moodle-worksheet.csv")[1][2] == ""


SHEET = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ana,,10"


@pytest.mark.parametrize(
    ("sheet", "options", "words"),
    [
        (f"{SHEET}\nAverage,,,", (), "line 3 has no identifier such as"),
        (SHEET.replace("Maximum grade", "Scale"), (), "grade in points, not by a scale"),
        (SHEET, ("--column=Tiny",), "leave out --column"),
    ],
)
def test_a_worksheet_that_cannot_be_filled_is_refused_before_grading(room, sheet, options, words):
    room.write({"sheet.csv": sheet, "class/ana.py": room.RIGHT})
    assert words in room.grade("--gradebook=sheet.csv", *options, code=2)
    assert not room.out.exists()


def test_a_draft_a_replaced_grade_and_a_missing_time_are_remarked_on(room):
    rows = [
        HEADER.format("La calificación puede cambiarse"),
        f"Participante1;Ana;Borrador (no enviado);3;10;Sí;{SUNDAY};-",
        f"Participante2;Bo;{SENT};;10;Sí;-;-",
    ]
    room.write({"sheet.csv": "\n".join(rows)})
    room.write({f"{n}_assignsubmission_file/a.py": room.RIGHT for n in ("Ana_1", "Bo_2")}, "class")
    output = room.grade("--gradebook=sheet.csv", assignment=room.course(COURSE))
    assert "Moodle has the work as a draft" in output
    assert "had 3 in the worksheet, and now has 10.00" in output
    assert "Bo_2: has no time of hand-in" in output
