"""Brightspace's download. Names are invented."""

from datetime import datetime
from pathlib import Path

import pytest

from grader.provisional.classroom import collected


def test_a_students_folders_are_attempts_in_order_of_time(room):
    files = {
        "41-900 - Ana Ruiz - Oct 1, 2026 1130 PM/tiny.py": room.RIGHT,
        "41-900 - Ana Ruiz - Oct 1, 2026 905 AM/tiny.py": room.NONE,
        "42-900 - Bo Lee - Oct 2, 2026 105 PM/tiny.py": room.HALF,
        "index.html": "<html></html>",
    }
    room.zip("class.zip", files)
    said = room.grade(submissions="class.zip")
    assert "2 students (source: brightspace)" in said
    assert "index.html is" not in said
    counted = {student: (row["score"], row["attempt"]) for student, row in room.rows().items()}
    assert counted == {"Ana Ruiz_41": ("100", "2"), "Bo Lee_42": ("50", "1")}


@pytest.mark.parametrize("ending", ["/a - b.py", " - a - b.py"])
@pytest.mark.parametrize(
    ("written", "name", "clock"),
    [
        ("Ana Ruiz-Gil - Oct 2, 2026 1204 AM", "Ana Ruiz-Gil", "10-02 00:04"),
        ("Ana - May Ruiz - 02 October, 2026 1204 PM", "Ana - May Ruiz", "10-02 12:04"),
        ("Ana_Ruiz- Sept 2, 2026 604\u202fPM", "Ana_Ruiz", "09-02 18:04"),
        ("Ruiz, Ana - 2 de diciembre de 2026 1804", "Ruiz, Ana", "12-02 18:04"),
        ("A0012345_Ana Ruiz - 2 ago. 2026 604 p. m.", "Ana Ruiz", "08-02 18:04"),
        ("Team 3 - Ana Ruiz - 2 Jan 2026 004", "Team 3", "01-02 00:04"),
    ],
)
def test_names_and_dates_with_or_without_folders(room, written, name, clock, ending):
    room.write({f"41-900 - {written}{ending}": "x = 1"}, "class")
    with collected(Path("class"), []) as (_, (handin,)):
        assert handin.person.name == name
        assert handin.clock == datetime.fromisoformat(f"2026-{clock}")
        assert handin.read(None).files == {"a - b.py": b"x = 1"}


def test_a_number_that_everyone_has_is_not_the_students(room):
    for who in ("41 - Ana Ruiz", "42 - Bo Lee"):
        room.write({f"900-{who} - Oct 1, 2026 905 AM/a.py": ""}, "class")
    assert set(room.handins()[1]) == {"Ana Ruiz_41", "Bo Lee_42"}


def test_an_attempt_with_an_unreadable_time_is_not_passed_over(room):
    for date in ("Oct 1, 2026", "Oct 2, 2026", "3 marraskuuta 2026"):
        room.write({f"41-900 - Ana Ruiz - {date} 905 AM/a.py": ""}, "class")
    assert "3 marraskuuta 2026 905 AM cannot be read" in room.grade(code=2)
