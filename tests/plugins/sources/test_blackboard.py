"""Blackboard's download. Names are invented."""

import unicodedata

import pytest

LATE = "due: 2026-10-02 23:59\ntimezone: Europe/Madrid\nlate: {percent_per_day: 10}\n"
ENGLISH = "attempt", "Name", "Original filename", "Filename"
DUTCH = "poging", "Naam", "Oorspronkelijke bestandsnaam", "Bestandsnaam"


def attempt(user, time, files, name="Ana Ruiz", title="Lab 1", words=ENGLISH):
    word, named, original, stored = words
    stem = f"{title}_{user}_{word}_2026-{time}"
    receipt = f"{named}: {name} ({user})\n" if name else f"{named}: {user}\n"
    receipt += f"Assignment: {title}\n\nComments:\nSee: the files\n\nFiles:\n"
    entries = {}
    for file, code in files.items():
        entries[mangled := f"{stem}_{file.replace(' ', '20')}"] = code
        receipt += f"\t{original}: {file}\n\t{stored}: {mangled}\n\n"
    return entries | {f"{stem}.txt": receipt}


def test_the_files_of_an_attempt_are_one_students_work(room):
    split = {"tiny.py": "from helper import double, negate\n", "helper.py": room.RIGHT}
    work = attempt("aruiz", "10-01-10-52-33", {"tiny.py": room.HALF})
    room.zip("class.zip", work | attempt("blee", "10-01-11-00-00", split, "Bo Lee"))
    assert "2 students (source: blackboard)" in room.grade(submissions="class.zip")
    assert room.scores() == {"aruiz": "50", "blee": "100"}
    assert (room.rows()["aruiz"]["name"], room.rows()["aruiz"]["notes"]) == ("Ana Ruiz", "")


@pytest.mark.parametrize("words", [ENGLISH, DUTCH])
@pytest.mark.parametrize(
    ("title", "users"),
    [("Lab_1_b", ["s_ana", "s_bo"]), ("hw_1", ["20417", "20418"]), ("Año 2", ["a.r@uni.edu"])],
)
def test_the_receipt_gives_the_username_and_the_files_names(room, title, users, words):
    own = {"my code.py": "x = 1", "a_1_assignsubmission_file_b.py": "", "notes.txt": "Hi"}
    for user in users:
        files = attempt(user, "10-01-10-52-33", own, title=title, words=words)
        room.write({unicodedata.normalize("NFD", n): text for n, text in files.items()}, "class")
    source, work, remarks = room.handins()
    assert (source, remarks) == ("blackboard", {})
    assert {user: set(files) for user, files in work.items()} == {
        user: set(own) - {"notes.txt"} for user in users
    }


def test_without_receipts_the_title_is_what_the_names_share(room):
    names = (f"Lab_1_{user}_attempt_2026-10-01-10-52-33_a.py" for user in ("ana_r", "bo"))
    room.write(dict.fromkeys(names, ""), "class")
    assert set(room.handins()[1]) == {"ana_r", "bo"}


def test_typed_text_hides_no_code_and_is_not_lost(room):
    room.write(attempt("aruiz", "10-01-10-00-00", {"tiny.py": room.RIGHT}), "class")
    room.write(attempt("aruiz", "10-05-10-00-00", {}), "class")
    room.write(attempt("blee", "10-01-10-00-00", {}), "class")
    room.grade(assignment=room.course(LATE))
    assert room.scores() == {"aruiz": "100", "blee": ""}
    assert all("typed text" in row["notes"] for row in room.rows().values())


def test_a_missing_file_and_a_second_assignment_get_remarks(room):
    files = attempt("aruiz", "10-01-10-00-00", {"tiny.py": room.RIGHT, "more.py": ""})
    room.write({name: text for name, text in files.items() if "more" not in name}, "class")
    room.write(attempt("blee", "10-01-10-00-00", {"tiny.py": room.RIGHT}, title="Lab 2"), "class")
    assert "Lab 1, Lab 2" in room.grade()
    assert "lacks more.py" in room.rows()["aruiz"]["notes"]


def test_a_groups_attempts_are_each_members(room):
    for time, code in (("10-01-10-00-00", room.NONE), ("10-03-10-00-00", room.RIGHT)):
        room.write(attempt("Team (A)", time, {"tiny.py": code}, name=""), "class")
    room.write({"roster.csv": "student,group\nana,Team (A)\nbo,Team (A)\ncy,Team (B)"})
    room.grade("--roster=roster.csv", assignment=room.course(LATE))
    assert room.scores() == {"ana": "90", "bo": "90", "cy": ""}


def test_an_earlier_class_is_compared_by_each_students_last_code(room):
    room.mixed_class(2)
    room.grade()
    for time, files in (("10-01-10-00-00", {"tiny.py": room.RIGHT}), ("10-02-10-00-00", {})):
        room.write(attempt("aruiz", time, files), "old")
    assert "not compared" not in room.run("similar", "out", "--against=old")
