"""Filling one column of a gradebook that has a column for each assignment."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import BinaryIO

from grader import ClassRun, InputError, Result, Table
from grader.provisional.support import Remark
from grader.translation import phrase, tr

from .cells import inert, left_out, replaces, scaled

Graded = Iterator[tuple[int, Result]]
Filled = tuple[dict[str, Callable[[BinaryIO], object]], list[Remark]]

_LEFT_ALONE = ("EX", "N/A", "EXEMPT", "EXENTO")
# Blackboard writes these in place of a grade.
_NO_GRADE = re.compile(
    r"needs (grading|marking)|in progress|necesita calificaci[oó]n|en (curso|progreso)",
    re.IGNORECASE,
)


def chosen(
    table: Table, titles: Mapping[int, Sequence[str]], wanted: str | None, run: ClassRun, lms: str
) -> int:
    """Choose among the columns in `titles`, each known by its heading or by one of those."""
    names = {Table.letters(name) for name in ([wanted] if wanted else [run.title, run.assignment])}
    found = [i for i in titles if names & {*map(Table.letters, (table.header[i], *titles[i]))}]
    if not found and not wanted and len(titles) == 1:
        found = list(titles)
    if len(found) == 1:
        return found[0]
    choices = ", ".join(repr(table.header[index]) for index in found or titles)
    if found:
        why = phrase("{path} has several columns for {name!r}; pass --column with one of {choices}")
    elif choices:
        why = phrase("{path} has no column for {name!r}; pass --column with one of {choices}")
    else:
        why = phrase("{path} has no column for {name!r}; make it in {lms} first")
    raise InputError(tr(why, path=table.path, name=wanted or run.title, choices=choices, lms=lms))


def about_choice(table: Table, column: int, wanted: str | None, run: ClassRun) -> list[Remark]:
    heading, remarks = table.header[column], left_out(table)
    if not wanted and Table.letters(run.title) not in Table.letters(heading):
        remarks.append((heading, tr("is the column filled in; make sure it is the one")))
    return remarks


def points_of(table: Table, line: int, column: int, lms: str) -> float:
    if maximum := table.number(line, column):
        return maximum
    why = phrase("{path}: {column} is worth 0 points; set them in {lms}")
    raise InputError(tr(why, path=table.path, column=table.header[column], lms=lms))


def points_in_heading(table: Table, column: int, points: str | None, lms: str) -> float:
    """Read the maximum that a heading gives. It has none if its grades are not points."""
    heading = table.header[column]
    if points is None:
        why = phrase(
            "{path}: {column} does not give its grades as points out of a maximum; "
            "have {lms} show it as a score, and export it again"
        )
        raise InputError(tr(why, path=table.path, column=heading, lms=lms))
    return points_of(Table(table.path, [heading], {1: [points]}), 1, 0, lms)


def left_alone(table: Table, column: int, lines: Iterable[int]) -> list[int]:
    """Give the indices of the people who are excused."""
    return [i for i, line in enumerate(lines) if table.text(line, column).upper() in _LEFT_ALONE]


def write_grades(
    table: Table, column: int, maximum: float, lines: Sequence[int], graded: Graded
) -> list[Remark]:
    """Change the table. `lines` has the line of each of its people."""
    remarks = []
    for index, result in graded:
        old = table.text(lines[index], column)
        if old.upper() in _LEFT_ALONE:
            why = tr("is {old} in the gradebook, and is left so", old=old)
            remarks.append((result.student, why))
        elif result.score is not None:
            table.rows[lines[index]][column] = new = scaled(result, maximum)
            if replaces(_NO_GRADE.sub("", old).strip("( )"), new):
                why = tr("had {old} in the gradebook, and now has {new}", old=old, new=new)
                remarks.append((result.student, why))
    return remarks


def for_import(
    table: Table, identity: Mapping[int, str], column: int, typed: Iterable[int | None]
) -> list[list[str]]:
    """Leave out the other grades, which would undo whatever has changed since the export.

    `identity` has the heading to write for each column that is kept. People wrote those in `typed`.
    """
    order, names = [*identity, column], set(typed)
    rows = ([inert(row[i]) if i in names else row[i] for i in order] for row in table.rows.values())
    return [[*identity.values(), table.header[column]], *rows]
