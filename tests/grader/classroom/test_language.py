"""A class that is graded, reported and compared in Spanish."""

import json

import pytest

from grader._support import processes

COURSE = """
timezone: Europe/Madrid
due: 2026-10-02 23:59
late: {percent_per_day: 7.5}
"""
LATE = "student,submitted\nana,2026-10-03 10:00\n"


@pytest.fixture
def grade(room):
    room.write({"ana.py": room.RIGHT, "bo.py": room.HALF}, "class")
    room.write({"late.csv": LATE})

    def grade(*options, more=""):
        return room.grade("--adjustments=late.csv", *options, assignment=room.course(COURSE + more))

    return grade


def reason(room):
    return room.result("ana")["adjustments"][0]["reason"]


@pytest.mark.parametrize("start", sorted({processes.START_METHOD, "spawn"}))
def test_a_late_penalty_is_worded_in_spanish_and_costs_the_same(room, grade, monkeypatch, start):
    monkeypatch.setattr(processes, "START_METHOD", start)
    grade()
    scores, header = room.scores(), room.table("grades.csv")[0]
    assert reason(room) == "1 day late, handed in 2026-10-03 10:00 CEST: 7.5% of the maximum"
    assert "2 entregas corregidas ahora, media de 71,2 sobre 100" in grade("--language=es")
    assert reason(room) == (
        "1 día de retraso (entrega del 3 oct 2026, 10:00 CEST): 7,5\xa0% del máximo"
    )
    assert (room.scores(), room.table("grades.csv")[0]) == (scores, header)


def test_later_commands_keep_to_the_language_of_the_grading(room, grade):
    grade(more="language: es")
    assert "informes reescritos" in room.run("report", "out")
    assert "entregas comparadas: 2" in room.run("similar", "out")
    page = (room.out / "similar.html").read_text("utf-8")
    assert '<html lang="es">' in page and "entregas parecidas" in page
    assert "submissions compared: 2" in room.run("similar", "out", "--language=en")


def test_a_report_in_another_language_changes_no_result_and_does_not_last(room, grade):
    grade(more="manual: {style: 10}")
    results = room.snapshot("out/results")
    assert "`grader grade` con --language es" in room.run("report", "out", "--language=es")
    assert room.snapshot("out/results") == results
    pages = room.snapshot("out/reports")
    assert "--language" not in grade(more="manual: {style: 10}")
    assert room.snapshot("out/reports") != pages
    assert json.loads((room.out / "class.json").read_bytes())["language"] == "en"


@pytest.mark.parametrize("command", ["report", "review", "similar"])
def test_a_language_with_no_translation_is_refused(room, command):
    assert "no translation into 'xx'" in room.run(command, "out", "--language=xx", code=2)
