"""Canvas's gradebook export, filled in for its importer."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader import ClassRun, Gradebook, InputError, Person, Table, read_table
from grader.translation import tr

from .cells import as_csv
from .columns import (
    Filled,
    Graded,
    about_choice,
    chosen,
    for_import,
    left_alone,
    points_of,
    write_grades,
)

FILLED = "canvas-gradebook.csv"
_NAMES = ("Student", "LastName", "FirstName")
_IDS = {"canvas": "ID", "sid": "SIS User ID", "login": "SIS Login ID"}
# The importer knows these by spelling and by position.
_IDENTITY = (*_NAMES, *_IDS.values(), "Integration ID", "Root Account", "Section")
_POINTS_ROW = "    Points Possible"
_ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)")
_TOTAL = re.compile(r"(current|final|override) (score|points|grade)", re.IGNORECASE)


def _is_header(row: Table) -> bool:
    cells = set(map(Table.letters, row.header))
    has_assignment = any(map(_ASSIGNMENT.fullmatch, row.header))
    return (
        {"id", "section"} <= cells
        and not cells.isdisjoint(("student", "lastname"))
        and (has_assignment or "sisloginid" in cells)
    )


def _students(table: Table) -> dict[int, Person]:
    """By line. The rows of points and of posting have no ID."""
    student, last, first = (table.column(name) for name in _NAMES)
    columns = {kind: table.column(name) for kind, name in _IDS.items()}
    students = {}
    for line in table.rows:
        name = table.text(line, student) or f"{table.text(line, last)}, {table.text(line, first)}"
        ids = {kind: text for kind, index in columns.items() if (text := table.text(line, index))}
        if ids and name.casefold() != "student, test":
            students[line] = Person(name, ids)
    return students


def people(path: Path) -> list[Person] | None:
    table = read_table(path, _is_header)
    return list(_students(table).values()) if table else None


def fill(path: Path, wanted: str | None, run: ClassRun, graded: Graded) -> Filled:
    table = read_table(path, _is_header)
    assert table
    column = chosen(table, _assignments(table), wanted, run, "Canvas")
    name = table.column("Student", "LastName")
    assert name is not None
    label = _POINTS_ROW.strip().casefold()
    points_line = next((n for n in table.rows if table.text(n, name).casefold() == label), None)
    if points_line is None:
        raise InputError(
            tr("{path} has no row `Points Possible` to scale to; export it again", path=path)
        )
    maximum = points_of(table, points_line, column, "Canvas")
    remarks = about_choice(table, column, wanted, run)
    remarks += write_grades(table, column, maximum, list(_students(table)), graded)
    table.rows[points_line][name] = _POINTS_ROW
    identity = {i: name for name in _IDENTITY if (i := table.column(name)) is not None}
    rows = for_import(table, identity, column, typed=map(table.column, _NAMES))
    return {FILLED: lambda file: file.write(as_csv(rows))}, remarks


def excused(path: Path, wanted: str | None, run: ClassRun) -> list[int]:
    table = read_table(path, _is_header)
    assert table
    column = chosen(table, _assignments(table), wanted, run, "Canvas")
    return left_alone(table, column, _students(table))


def _assignments(table: Table) -> Mapping[int, Sequence[str]]:
    identity = {table.column(name) for name in _IDENTITY}
    others = {i: cell for i, cell in enumerate(table.header) if i not in identity}
    return {
        index: match.groups()
        for index, cell in others.items()
        if (match := _ASSIGNMENT.fullmatch(cell))
    } or {index: () for index, cell in others.items() if not _TOTAL.search(cell)}


GRADEBOOK = Gradebook("canvas", people, fill, excused=excused)
