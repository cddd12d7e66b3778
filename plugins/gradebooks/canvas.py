"""Canvas's gradebook export, filled in for its importer."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from grader import ClassRun, Gradebook, InputError, Person, Result, Table, read_table
from grader.translation import phrase, tr

from .cells import as_csv, inert, left_out, replaces, scaled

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


def fill(
    path: Path, wanted: str | None, run: ClassRun, graded: Iterator[tuple[int, Result]]
) -> tuple[dict[str, Callable[[BinaryIO], object]], list[tuple[str, str]]]:
    table = read_table(path, _is_header)
    assert table
    column = _column(table, wanted, run)
    heading = table.header[column]
    name = table.column("Student", "LastName")
    assert name is not None
    label = _POINTS_ROW.strip().casefold()
    points_line = next((n for n in table.rows if table.text(n, name).casefold() == label), None)
    if points_line is None:
        raise InputError(
            tr("{path} has no row `Points Possible` to scale to; export it again", path=path)
        )
    if not (maximum := table.number(points_line, column)):
        raise InputError(
            tr("{path}: {column} is worth 0 points; set them in Canvas", path=path, column=heading)
        )
    lines, remarks = list(_students(table)), left_out(table)
    if not wanted and Table.letters(run.title) not in Table.letters(heading):
        remarks.append((heading, tr("is the column filled in; make sure it is the one")))
    for index, result in graded:
        old = table.text(lines[index], column)
        if old.upper() in ("EX", "N/A"):
            why = tr("is {old} in the gradebook, and is left so", old=old)
            remarks.append((result.student, why))
        elif result.score is not None:
            table.rows[lines[index]][column] = new = scaled(result, maximum)
            if replaces(old, new):
                why = tr("had {old} in the gradebook, and now has {new}", old=old, new=new)
                remarks.append((result.student, why))
    table.rows[points_line][name] = _POINTS_ROW
    return {FILLED: lambda file: file.write(as_csv(_for_import(table, column)))}, remarks


def _column(table: Table, wanted: str | None, run: ClassRun) -> int:
    identity = {table.column(name) for name in _IDENTITY}
    others = {i: cell for i, cell in enumerate(table.header) if i not in identity}
    assignments = {
        index: {Table.letters(text) for text in (cell, *match.groups())}
        for index, cell in others.items()
        if (match := _ASSIGNMENT.fullmatch(cell))
    } or {i: {Table.letters(cell)} for i, cell in others.items() if not _TOTAL.search(cell)}
    names = {Table.letters(name) for name in ([wanted] if wanted else [run.title, run.assignment])}
    found = [index for index, spellings in assignments.items() if spellings & names]
    if not found and not wanted and len(assignments) == 1:
        found = list(assignments)
    if len(found) == 1:
        return found[0]
    choices = ", ".join(repr(others[index]) for index in found or assignments)
    if found:
        why = phrase("{path} has several columns for {name!r}; pass --column with one of {choices}")
    elif choices:
        why = phrase("{path} has no column for {name!r}; pass --column with one of {choices}")
    else:
        why = phrase("{path} has no column for {name!r}; make it in Canvas first")
    raise InputError(tr(why, path=table.path, name=wanted or run.title, choices=choices))


def _for_import(table: Table, column: int) -> Iterator[list[str]]:
    """Leave out the other grades, which would undo whatever has changed since the export."""
    identity = {i: name for name in _IDENTITY if (i := table.column(name)) is not None}
    order = [*identity, column]
    yield [identity.get(index, table.header[index]) for index in order]
    for row in table.rows.values():
        yield [inert(row[i]) if identity.get(i) in _NAMES else row[i] for i in order]


GRADEBOOK = Gradebook("canvas", people, fill)
