"""The instructor's table of extensions, hand-in times, bonuses and score overrides."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from grader._plugins.contracts import Remark
from grader._support.errors import InputError, suggest
from grader._support.text import either, line_in, listing
from grader._support.translation import tr

from ..tables.reading import read_table
from ..tables.table import SIGNS, Table, letters, unused_parts
from .scores import Policy

_FINAL = "final score"
_COLUMNS = {
    "student": ("student", "student id", "id"),
    "extension": ("extension", "due"),
    "submitted": ("submitted",),
    "score": ("score", "override"),
    # A `score` with a sign is a bonus, but a spreadsheet drops a +. These two need none.
    _FINAL: (_FINAL,),
    "bonus": ("bonus",),
    "reason": ("reason",),
    "attempt": ("attempt",),
    "excused": ("excused",),
    "assignment": ("assignment", "week"),
}
_CHANGES = ("extension", "submitted", "score", _FINAL, "bonus", "excused")
_YES, _NO = (
    ("yes", "y", "x", "true", "1", "si", "ex", "excused"),
    ("", "-", "no", "n", "false", "0"),
)
EVERY_WEEK = ("all", "todas", "todos")
_UNITS = {
    "weeks": ("w", "week", "semana"),
    "days": ("d", "day", "dia"),
    "hours": ("h", "hour", "hora"),
    "minutes": ("min", "minute", "minuto"),
}
_AMOUNT = r"(\d{1,3}) ?([^\W\d]+)"


class Change(NamedTuple):
    table: Path
    where: str
    student: str  # As the instructor wrote it.
    terms: dict[str, Any]  # Fields of `Terms`.
    attempt: int = 0  # The batch that `submitted` is about, if not the student's last.
    may_have_lost_a_sign: bool = False  # Of its score.


class Weeks(NamedTuple):
    """What the column `assignment` may hold."""

    own: tuple[str, ...] = ()  # The names of the one that is being graded.
    of_the_term: tuple[str, ...] = ()
    shared_tables: tuple[Path, ...] = ()  # Those that serve a whole term, and so need the column.


def read_adjustments(
    path: Path, policy: Policy, max_score: float, remarks: list[Remark], weeks: Weeks
) -> list[Change]:
    """Adds to `remarks` whatever the file holds that changes nothing."""
    table = read_table(path, lambda row: row.has_column(*_COLUMNS["student"]))
    columns = {key: table.column(*names) for key, names in _COLUMNS.items()} if table else {}
    if table:
        _refuse_misspellings(table, set(columns.values()))
    if not table or all(columns[key] is None for key in _CHANGES):
        raise InputError(
            tr(
                "{path} needs a header with student, reason, and any of {columns}",
                path=path,
                columns=", ".join(_CHANGES),
            )
        )
    remarks += unused_parts(table, columns.values())
    table = _of_the_week(table, columns["assignment"], weeks, remarks)
    changes = list(_changes(table, columns, policy, max_score))
    why = tr("changes nothing, as it has none of {columns}", columns=", ".join(_CHANGES))
    nobody = tr("no student")
    remarks += [(f"{c.where} ({c.student or nobody})", why) for c in changes if not c.terms]
    general = (n for n in table.rows if letters(table.text(n, columns["assignment"])) in EVERY_WEEK)
    changes = _own_extensions_first(changes, {line_in(path, line) for line in general})
    return [change for change in changes if change.terms]


def _own_extensions_first(changes: list[Change], general: set[str]) -> list[Change]:
    """An extension for one week replaces the student's for every week."""
    own = {
        c.student.casefold() for c in changes if "extension" in c.terms and c.where not in general
    }
    return [
        c._replace(terms={k: v for k, v in c.terms.items() if not k.startswith("extension")})
        if c.where in general and c.student.casefold() in own
        else c
        for c in changes
    ]


def _of_the_week(table: Table, column: int | None, weeks: Weeks, remarks: list[Remark]) -> Table:
    """Leave out the rows that are about other assignments."""
    known, ours = set(map(letters, weeks.of_the_term)), set(map(letters, weeks.own)) - {""}
    rows, others = {}, set()
    for line, row in table.rows.items():
        text, where = table.text(line, column), line_in(table.path, line)
        if not text and table.path in weeks.shared_tables:
            raise InputError(
                tr(
                    "{where} does not say which week it is for; in a column `assignment`, "
                    "write the week's name, or `all`",
                    where=where,
                )
            )
        if not text or letters(text) in (*ours, *EVERY_WEEK):
            rows[line] = row
        elif not known:
            others.add(text)
        elif letters(text) not in known:
            raise InputError(
                tr(
                    "{where}: the term has no assignment {name!r}; {advice}",
                    where=where,
                    name=text,
                    advice=suggest(text, weeks.of_the_term),
                )
            )
    if others:
        why = tr(
            "has rows for {others}, which are not applied, as this assignment is {names}",
            others=listing(sorted(others), 10),
            names=either(dict.fromkeys(filter(None, weeks.own))),
        )
        remarks.append((str(table.path), why))
    return replace(table, rows=rows)


def _refuse_misspellings(table: Table, understood: set[int | None]) -> None:
    """Other columns are the instructor's own, but a change must never be passed over."""
    names = [name for key in ("extension", "submitted", "score") for name in _COLUMNS[key]]
    for index, name in enumerate(table.header):
        near = [known for known in names if known in name.lower()]
        near += get_close_matches(name.lower(), [*names, "excused", "assignment"], n=1, cutoff=0.75)
        if index not in understood and near:
            raise InputError(
                tr(
                    "{path}: unknown column {name!r}; did you mean {nearest!r}?",
                    path=table.path,
                    name=name,
                    nearest=near[0],
                )
            )


def _changes(
    table: Table, columns: dict[str, int | None], policy: Policy, max_score: float
) -> Iterator[Change]:
    for line in table.rows:
        where = line_in(table.path, line)
        cell = {key: table.text(line, column) for key, column in columns.items()}
        terms: dict[str, Any] = {}
        if (cell["extension"] or cell["submitted"]) and policy.due is None:
            raise InputError(
                tr("{where}: nothing is due; set `due` in the course's file", where=where)
            )
        if letters(cell["excused"]) in _YES:
            terms["excused"] = cell["reason"]
        elif cell["excused"].casefold() not in _NO:
            raise InputError(
                tr(
                    "{where}: excused must be yes or no, not {text!r}",
                    where=where,
                    text=cell["excused"],
                )
            )
        if cell["submitted"]:
            terms["submitted"] = policy.moment(cell["submitted"], where)
        if cell["extension"]:
            due = _extended(cell["extension"], policy, where)
            terms |= {"extension": due, "extension_reason": cell["reason"]}
        for key in ("score", _FINAL, "bonus"):
            if not cell[key] or (column := columns[key]) is None:
                continue
            points = table.number(line, column, signed=True)
            if key == "bonus" and not points:
                continue
            if key == _FINAL and (cell[key].startswith(SIGNS) or "score" in terms):
                raise InputError(
                    tr(
                        "{where}: a final score has no sign, and no `score` beside it; "
                        "put points to add or take off in a column `bonus`",
                        where=where,
                    )
                )
            if key == "bonus" or cell[key].startswith(SIGNS):
                terms["bonuses"] = (*terms.get("bonuses", ()), (points, cell["reason"]))
            elif points > max_score:
                raise InputError(
                    tr(
                        "{where}: score {points:g} is above the maximum, "
                        "{max_score:g}; put extra points in a column `bonus`",
                        where=where,
                        points=points,
                        max_score=max_score,
                    )
                )
            else:
                terms |= {"score": points, "score_reason": cell["reason"]}
            if not cell["reason"]:
                raise InputError(
                    tr(
                        "{where}: a {key} needs a reason, which the student will see",
                        where=where,
                        key=key,
                    )
                )
        if terms and not cell["student"]:
            raise InputError(tr("{where} names no student; fill in that cell", where=where))
        if cell["attempt"] and "submitted" in terms:
            if not re.fullmatch(r"[1-9]\d?(\.0)?", cell["attempt"]):
                raise InputError(
                    tr(
                        "{where}: attempt must be 1, 2 or so, not {text!r}",
                        where=where,
                        text=cell["attempt"],
                    )
                )
            timing = {"submitted": terms.pop("submitted")}
            yield Change(table.path, where, cell["student"], timing, int(float(cell["attempt"])))
            if not terms:
                continue
        elif cell["attempt"] and terms:
            raise InputError(
                tr("{where}: an attempt goes only with `submitted`; empty that cell", where=where)
            )
        is_bare = "score" in terms and not (cell[_FINAL] or "bonuses" in terms)
        yield Change(table.path, where, cell["student"], terms, may_have_lost_a_sign=is_bare)


def _extended(text: str, policy: Policy, where: str) -> datetime:
    assert policy.due
    if text.isdigit():
        raise InputError(
            tr(
                "{where}: extension {text!r} has no unit; write a date, or `2 days`",
                where=where,
                text=text,
            )
        )
    if length := _length(text):
        days = timedelta(weeks=length.pop("weeks", 0), days=length.pop("days", 0))
        return (policy.local(policy.due) + days).astimezone(UTC) + timedelta(**length)
    if (due := policy.moment(text, where)) < policy.due:
        raise InputError(
            tr(
                "{where}: extension {text!r} ends before the work is due; correct it",
                where=where,
                text=text,
            )
        )
    return due


def _length(text: str) -> dict[str, int] | None:
    """Read a length such as `1 week 2 days`, by unit."""
    if len(text) > 100 or not re.fullmatch(rf"\+? ?({_AMOUNT},? ?)+", text):
        return None
    units = {name + end: unit for unit in _UNITS for name in _UNITS[unit] for end in ("", "s")}
    amounts = [(letters(name), int(number)) for number, name in re.findall(_AMOUNT, text)]
    length = {units[name]: number for name, number in amounts if name in units}
    return length if len(length) == len(amounts) else None
