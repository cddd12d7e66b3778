"""The instructor's table of extensions, hand-in times and score overrides."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from .._errors import InputError
from .policy import Policy
from .tables import Table, letters, read_table
from .times import read_moment

_COLUMNS = {
    "student": ("student", "student id", "id"),
    "extension": ("extension", "due"),
    "submitted": ("submitted",),
    "score": ("score", "override"),
    "reason": ("reason",),
}
_CHANGES = ("extension", "submitted", "score")


class Change(NamedTuple):
    where: str
    student: str  # As the instructor wrote it.
    terms: dict[str, Any]  # Fields of `Terms`.


def read_adjustments(path: Path, policy: Policy, max_score: float) -> list[Change]:
    table = read_table(path, lambda row: any(letters(c) in _STUDENT for c in row.header))
    columns = {key: table.column(*names) for key, names in _COLUMNS.items()} if table else {}
    if table:
        _refuse_misspellings(table, set(columns.values()))
    if not table or all(columns[key] is None for key in _CHANGES):
        raise InputError(
            f"{path} needs a header with student, reason, and any of {', '.join(_CHANGES)}"
        )
    return list(_changes(table, columns, policy, max_score))


_STUDENT = set(map(letters, _COLUMNS["student"]))


def _refuse_misspellings(table: Table, understood: set[int | None]) -> None:
    """Other columns are the instructor's own, but a change must never be passed over."""
    names = [name for key in _CHANGES for name in _COLUMNS[key]]
    for index, name in enumerate(table.header):
        near = [known for known in names if known in name.lower()]
        near += get_close_matches(name.lower(), names, n=1, cutoff=0.75)
        if index not in understood and near:
            raise InputError(f"{table.path}: unknown column {name!r}; did you mean {near[0]!r}?")


def _changes(
    table: Table, columns: dict[str, int | None], policy: Policy, max_score: float
) -> Iterator[Change]:
    for line in table.rows:
        where = f"{table.path}, line {line}"
        cell = {key: table.text(line, column) for key, column in columns.items()}
        terms: dict[str, Any] = {}
        if (cell["extension"] or cell["submitted"]) and policy.due is None:
            raise InputError(f"{where}: nothing is due; set `due` in the course's file")
        if cell["submitted"]:
            terms["submitted"] = read_moment(cell["submitted"], policy.zone, where)
        if cell["extension"]:
            due = _extended(cell["extension"], policy, where)
            terms |= {"extension": due, "extension_reason": cell["reason"]}
        if cell["score"] and (column := columns["score"]) is not None:
            if (score := table.number(line, column)) > max_score:
                raise InputError(f"{where}: score {score:g} is above the maximum, {max_score:g}")
            if not cell["reason"]:
                raise InputError(f"{where}: a score needs a reason, which the student will see")
            terms |= {"score": score, "score_reason": cell["reason"]}
        if terms and not cell["student"]:
            raise InputError(f"{where} names no student; fill in that cell")
        if terms:
            yield Change(where, cell["student"], terms)


def _extended(text: str, policy: Policy, where: str) -> datetime:
    assert policy.due
    if text.isdigit():
        raise InputError(f"{where}: extension {text!r} has no unit; write a date, or `2 days`")
    if length := re.fullmatch(r"\+?(\d{1,3})\s*(d|days?|h|hours?)", text.lower()):
        if length[2].startswith("h"):
            return policy.due + timedelta(hours=int(length[1]))
        # Days go by the wall clock, so that 23:59 stays 23:59 across a change of the clocks.
        local = policy.due.astimezone(policy.zone or UTC)
        return (local + timedelta(days=int(length[1]))).astimezone(UTC)
    if (due := read_moment(text, policy.zone, where)) < policy.due:
        raise InputError(f"{where}: extension {text!r} ends before the work is due; correct it")
    return due
