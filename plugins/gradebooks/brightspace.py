"""Brightspace's export of grades, filled in for its importer."""

import re
from pathlib import Path

from grader import ClassRun, Gradebook, Person, Table, read_table
from grader.translation import tr

from .cells import as_csv
from .columns import (
    Filled,
    Graded,
    about_choice,
    chosen,
    for_import,
    points_in_heading,
    write_grades,
)
from .people import EMAIL, FIRST, LAST, LOGIN, NUMBER, identity_in, students_in

FILLED = "brightspace-gradebook.csv"
_END = "End-of-Line Indicator"
# As in "Heaps Points Grade <Numeric MaxPoints:20 Weight:10>".
_ASSIGNMENT = re.compile(
    r"(?P<item>(?P<title>.*?)\s+Points Grade)\s*"
    r"(?:<Numeric MaxPoints:(?P<points>\d[\d.,]*).*>|<.*>)?",
    re.IGNORECASE,
)


def _is_header(row: Table) -> bool:
    return row.has_column("OrgDefinedId", *LOGIN) and (
        row.has_column(_END) or any(map(_ASSIGNMENT.fullmatch, row.header))
    )


def people(path: Path) -> list[Person] | None:
    table = read_table(path, _is_header)
    return list(students_in(table).values()) if table else None


def fill(path: Path, wanted: str | None, run: ClassRun, graded: Graded) -> Filled:
    table = read_table(path, _is_header)
    assert table
    found = {i: m for i, cell in enumerate(table.header) if (m := _ASSIGNMENT.fullmatch(cell))}
    titles = {index: match.group("title", "item") for index, match in found.items()}
    column = chosen(table, titles, wanted, run, "Brightspace")
    maximum = points_in_heading(table, column, found[column]["points"], "Brightspace")
    remarks = about_choice(table, column, wanted, run)
    remarks += write_grades(table, column, maximum, list(students_in(table)), graded)
    if not (run.origins or table.has_column(*LAST)):
        why = tr("has no names to match work by; export it with Last Name and First Name")
        remarks.append((tr("the gradebook"), why))
    identity = identity_in(table, NUMBER, LOGIN, LAST, FIRST, EMAIL)
    header, *rows = for_import(table, identity, column, identity_in(table, LAST, FIRST, EMAIL))
    upload = as_csv([[*header, _END], *([*row, "#"] for row in rows)])
    return {FILLED: lambda file: file.write(upload)}, remarks


GRADEBOOK = Gradebook("brightspace", people, fill)
