"""term.csv, whose words are the same in every language, and the upload of all the weeks."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from grader._model.term import Standing, TermRun
from grader._plugins.contracts import Remark
from grader._support.text import listing
from grader._support.translation import tr

from ..folder import Record
from ..tables.table import as_csv, inert

TOTALS = "term.csv"


def totals(term: TermRun) -> bytes:
    names = [week.name for week in term.weeks]
    rows = [["student", "name", *names, "slip days used", "total", "status", "notes"]]
    for each in term.students:
        percents = (None if week.state == "excused" else week.percent for week in each.weeks)
        notes = (
            f"{n}: {note}" for n, w in zip(names, each.weeks, strict=True) for note in _notes(w)
        )
        rows.append(
            [
                *map(inert, (each.student, each.name)),
                *map(_number, (*percents, each.slip_days_used, each.total)),
                "final" if each.is_final else "could still move",
                " | ".join(notes),
            ]
        )
    return as_csv(rows)


def _notes(week: Standing) -> Iterator[str]:
    if week.state != "graded":
        yield week.state
    if week.may_move and week.state in ("graded", "missing"):
        yield "see the remarks"
    if week.dropped:
        yield "dropped"


def _number(value: float | None) -> str:
    if value is None:
        return ""
    rounded = Decimal(f"{value:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    return str(rounded).rstrip("0").removesuffix(".")


def uploads(out: Path, records: Mapping[str, Record], remarks: list[Remark]) -> dict[str, bytes]:
    """Join the uploads of weeks that share a gradebook, each of which has filled one column."""
    weeks_of: dict[str, list[str]] = {}
    for week, record in records.items():
        for name in (name for name in record.uploads if name.endswith(".csv")):
            weeks_of.setdefault(name, []).append(week)
    files = {}
    for name, weeks in weeks_of.items():
        if rows := _joined([_rows(out / week / name) for week in weeks]):
            files[name] = as_csv(rows)
        else:
            why = tr(
                "is not written, as {weeks} do not each have a column; give each its `column`",
                weeks=listing(weeks, 10),
            )
            remarks.append((name, why))
    return files


def _rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def _joined(tables: Sequence[list[list[str]]]) -> list[list[str]]:
    first, *others = tables
    differing = {i for t in others for i, cell in enumerate(t[0]) if [cell] != first[0][i : i + 1]}
    if not others:
        return first
    if len(differing) != 1:
        return []
    (column,) = differing
    if len({table[0][column] for table in tables}) < len(tables):
        return []
    return [
        [*rows[0][:column], *(row[column] for row in rows), *rows[0][column + 1 :]]
        for rows in zip(*tables, strict=True)
    ]
