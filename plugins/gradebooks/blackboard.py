"""Blackboard's Grade Center download, in English or Spanish, filled in for its upload."""

import re
from pathlib import Path

from grader import ClassRun, Gradebook, Person, Table, read_table

from .cells import as_csv
from .columns import (
    Filled,
    Graded,
    about_choice,
    chosen,
    for_import,
    left_alone,
    points_in_heading,
    write_grades,
)
from .people import FIRST, LAST, LOGIN, NUMBER, identity_in, students_in

FILLED = "blackboard-gradebook.csv"
# As in "Heaps [Total Pts: 20 Score] |730112". A calculated column has "up to 20", and is no match.
_ASSIGNMENT = re.compile(
    r"(?P<title>.*?)\s*(?:\[(?P<label>[^][:]*):\s*(?P<points>\d[\d.,]*)(?P<shown>[^][]*)\]\s*|"
    r"(?<![]\s])\s*)\|\s*(?P<id>\d+)"
)
_AS_POINTS = ("", "score", "points", "puntuacion", "puntaje", "puntos")


def _is_header(row: Table) -> bool:
    return row.has_column(*LOGIN) and (
        any(re.search(r"\|\s*\d+$", cell) for cell in row.header)
        or (row.has_column("Last Access") and row.has_column("Availability"))
    )


def people(path: Path) -> list[Person] | None:
    table = read_table(path, _is_header)
    return list(students_in(table).values()) if table else None


def _column(path: Path, wanted: str | None, run: ClassRun) -> tuple[Table, int, re.Match[str]]:
    table = read_table(path, _is_header)
    assert table
    found = {i: m for i, cell in enumerate(table.header) if (m := _ASSIGNMENT.fullmatch(cell))}
    titles = {index: match.group("title", "id") for index, match in found.items()}
    column = chosen(table, titles, wanted, run, "Blackboard")
    return table, column, found[column]


def excused(path: Path, wanted: str | None, run: ClassRun) -> list[int]:
    table, column, _ = _column(path, wanted, run)
    return left_alone(table, column, students_in(table))


def fill(path: Path, wanted: str | None, run: ClassRun, graded: Graded) -> Filled:
    table, column, heading = _column(path, wanted, run)
    maximum = points_in_heading(table, column, _points(heading), "Blackboard")
    remarks = about_choice(table, column, wanted, run)
    remarks += write_grades(table, column, maximum, list(students_in(table)), graded)
    identity = identity_in(table, LAST, FIRST, LOGIN, NUMBER)
    rows = for_import(table, identity, column, typed=identity_in(table, LAST, FIRST))
    return {FILLED: lambda file: file.write(as_csv(rows))}, remarks


def _points(heading: re.Match[str]) -> str | None:
    """In a column of percentages or letters, a number could be taken for one of those."""
    if not heading["points"] or Table.letters(heading["shown"]) not in _AS_POINTS:
        return None
    if heading["label"] == "Total Pts":  # In English, this comma can only set off thousands.
        return re.sub(r",(?=\d{3}\b)", "", heading["points"])
    return heading["points"]


GRADEBOOK = Gradebook("blackboard", people, fill, excused=excused)
