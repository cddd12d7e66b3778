"""Names, as zips and class lists hold them. All are invented."""

import unicodedata

import pytest

from grader import read_submission

NAME = "Álvaro Muñoz"
SPELLINGS = pytest.mark.parametrize(
    "spelt",
    [NAME.encode(), unicodedata.normalize("NFD", NAME).encode(), NAME.encode("cp850")],
    ids=["zip", "macOS", "Windows"],
)


def undeclared(room, spelt, pattern):
    """Make a zip that holds these bytes in a name, and does not say how they are encoded."""
    blank = "#" * len(spelt)
    return room.zipped({pattern.format(blank): room.RIGHT}).replace(blank.encode(), spelt)


@SPELLINGS
def test_accents_in_a_class_s_zip(room, spelt):
    roster = "Nombre;Apellido(s);Dirección de correo\nÁlvaro;Muñoz;a@example.edu"
    room.write({"work.zip": undeclared(room, spelt, "{}/tiny.py"), "roster.csv": roster})
    room.grade("--roster=roster.csv", submissions="work.zip")
    assert room.scores() == {NAME: "100"}


@SPELLINGS
def test_accents_in_a_student_s_zip(room, spelt):
    room.write({"work.zip": undeclared(room, spelt, "{}.py")})
    assert list(read_submission("work.zip").files) == [f"{NAME}.py"]


def test_two_spellings_of_an_accent_stay_two_students(room):
    room.zip("class.zip", {"é/a.py": "1", "e\u0301/b.py": "2"})
    assert len(room.handins("class.zip")[1]) == 2


def test_a_persian_name_keeps_its_non_joiner(room):
    name = "نمونه\u200cپور"
    room.write({"class/ana.py": room.RIGHT, "roster.csv": f"name,login\n{name},ana\u200b"})
    room.grade("--roster=roster.csv")
    assert room.rows()["ana"]["name"] == name


def test_a_stray_file_beside_the_class_s_folder(room):
    files = {"week3/ana/tiny.py": "", "week3/bob/hw/tiny.py": "", "README.txt": ""}
    room.zip("class.zip", files)
    _, students, remarks = room.handins("class.zip")
    assert (students.keys(), remarks.keys()) == ({"ana", "bob"}, {"README.txt"})
    room.write(files, "class")
    assert "if it holds the class" in room.handins()[2]["week3"]
