"""What one student's rows in the markers' tables come to. A mark in doubt is no mark."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader._model.result import Comment, Mark, Result
from grader._support.errors import InputError, suggest
from grader._support.translation import tr

from ..policy.scores import tidy
from ..tables.table import letters
from .rows import Row
from .rubrics import Levels, Rubrics, level_named


class Marking(NamedTuple):
    marks: tuple[Mark, ...]
    comments: tuple[Comment, ...]
    remarks: tuple[str, ...]  # Each is about the student.


def marking_of(
    rows: Sequence[Row],
    items: Mapping[str, float],
    rubrics: Rubrics,
    result: Result,
    *,
    under_way: bool = False,
) -> Marking:
    """While marking is `under_way`, a change that has no mark yet is worth no remark."""
    remarks: list[str] = []
    named = [row._replace(item=row.item_among(items)) for row in rows]
    for row, known in zip(rows, named, strict=True):
        if not known.item and (row.item or row.is_mark or row.signed):
            remarks.append(_without_item(row, items))
    distinct = list(_distinct(named, remarks))
    marks = tuple(
        _mark(item, most, rubrics.get(item, {}), distinct, result, remarks)
        for item, most in items.items()
    )
    for item in items:
        scored = [row for row in distinct if row.item == item and (row.is_mark or row.signed)]
        if scored and not under_way and all(row.signed and not row.doubtful for row in scored):
            remarks.append(
                tr(
                    "has {points:+g} for {item} in {where}, but no mark for it to change yet",
                    points=scored[0].points,
                    item=item,
                    where=scored[0].where,
                )
            )
    comments = [
        _comment(row, result, remarks)
        for row in once_each(distinct, result)
        if row.comment or (row.signed and row.item)
    ]
    places = dict.fromkeys(row.where for row in rows if row.is_on_earlier_work(result))
    if earlier := "; ".join(places):
        remarks.append(
            tr(
                "has new work, but was marked on earlier work ({earlier}); the marks still "
                "apply, so change them, or confirm them in `grader review`",
                earlier=earlier,
            )
        )
    return Marking(marks, tuple(comments), tuple(remarks))


def require_numbers(rows: Iterable[Row], items: Mapping[str, float], rubrics: Rubrics) -> None:
    """Refuse a word under `points`, unless it may be meant as a level."""
    for row in (row for row in rows if row.under_points):
        item = row.item_among(items)
        if item not in rubrics and (item or not rubrics):
            where = f"{row.where}: points"
            raise InputError(
                tr(
                    "{where} must be a number such as 17.5, not {text!r}",
                    where=where,
                    text=row.level,
                )
            )


def once_each(rows: Sequence[Row], result: Result) -> list[Row]:
    """Keep the comments and changes that count, which are also those that the student reads.

    A comment counts once on each line that it is on, whoever gave it. If it is on none, it
    counts once.
    """

    def words(row: Row) -> tuple[object, ...]:
        return row.comment, letters(row.item), row.points if row.signed else None

    said = [row for row in rows if row.comment or row.signed]
    on_a_line = {words(row) for row in said if row.comment and row.line}
    kept: dict[object, Row] = {}
    for row in said:
        if row.line or words(row) not in on_a_line:
            file = row._replace(work="").place_in(result)[0] or row.file
            kept.setdefault((words(row), file, row.line), row)
    return list(kept.values())


def _without_item(row: Row, items: Mapping[str, float]) -> str:
    if not items:
        return tr(
            "gets no points from {where}, as the course's file has no `manual` items",
            where=row.where,
        )
    if not row.item:
        return tr(
            "gets no points from {where}, which names no item; {advice}",
            where=row.where,
            advice=suggest("", items),
        )
    advice = suggest(row.item, items)
    return tr(
        "gets no points from {where}, as there is no item {item!r}; {advice}",
        where=row.where,
        item=row.item,
        advice=advice,
    )


def _distinct(rows: Sequence[Row], remarks: list[str]) -> Iterator[Row]:
    seen: dict[Row, Row] = {}
    for row in rows:
        first = seen.setdefault(row._replace(number=0, student="", work="", old_form=False), row)
        if first is row:
            yield row
        elif row.signed and not row.doubtful:
            remarks.append(
                tr(
                    "has {where}, which repeats line {number}, and counts once",
                    where=row.where,
                    number=first.number,
                )
            )


def _mark(
    item: str, most: float, levels: Levels, rows: Sequence[Row], result: Result, remarks: list[str]
) -> Mark:
    rows = [row for row in rows if row.item == item]
    chosen = {row: level_named(row.level, levels) for row in rows if row.level}
    remarks += [_without_level(row, levels) for row, name in chosen.items() if not name]
    if not levels:  # The column may be one of the marker's own, from before there were levels.
        return Mark(item, _points([r for r in rows if not r.level], most, result, remarks), most)
    if not all(chosen.values()):
        return Mark(item, None, most)
    if len(set(chosen.values())) > 1:
        which = (tr("{level} in {where}", level=n, where=row.where) for row, n in chosen.items())
        remarks.append(_disagreement(item, which))
        return Mark(item, None, most)
    name = next(iter(chosen.values()), "")
    rows = [row._replace(points=levels[name].points) if row.level else row for row in rows]
    if (points := _points(rows, most, result, remarks)) is None:
        return Mark(item, None, most)
    if name:
        return Mark(item, points, most, name, levels[name].description.strip())
    number = next(row for row in rows if row.is_mark)
    remarks.append(
        tr(
            "has {points:g} for {item} in {where}, which counts, but is no level, "
            "and so does not follow the rubric",
            points=number.points,
            item=item,
            where=number.where,
        )
    )
    return Mark(item, points, most)


def _without_level(row: Row, levels: Levels) -> str:
    return tr(
        "gets no points from the level {level!r} in {where}, as {item} has no such level; {advice}",
        level=row.level,
        where=row.where,
        item=row.item,
        advice=suggest(row.level, levels) if levels else tr("give it a number under `points`"),
    )


def _disagreement(item: str, marks: Iterable[str]) -> str:
    return tr(
        "has marks for {item} that disagree ({which}), so none of them counts",
        item=item,
        which="; ".join(marks),
    )


def _points(rows: Sequence[Row], most: float, result: Result, remarks: list[str]) -> float | None:
    """Markers who give a mark must agree on it, each after their own changes.

    The changes of the other markers, such as a comment to a whole group, come on top.
    """

    def changes(tables: Container[str]) -> float:
        theirs = [row for row in rows if row.signed and row.table in tables]
        return sum(row.points or 0 for row in once_each(theirs, result))

    if doubtful := [row for row in rows if row.doubtful]:
        remarks += map(_lost_sign, doubtful)
        return None
    if not (given := [row for row in rows if row.is_mark]):
        return None
    totals = {row: tidy((row.points or 0) + changes({row.table})) for row in given}
    item = given[0].item
    if len(set(totals.values())) > 1:
        which = (
            tr("{points:g} in {where}", points=points, where=row.where)
            for row, points in totals.items()
        )
        remarks.append(_disagreement(item, which))
        return None
    if (highest := tidy(max(row.points or 0 for row in given))) > most:
        remarks.append(
            tr(
                "has {highest:g} for {item} in {where}, which is over the maximum of {most:g}, so "
                "it does not count; put extra points in the adjustments, as a bonus",
                highest=highest,
                item=item,
                where=given[0].where,
                most=most,
            )
        )
        return None
    on_top = changes({row.table for row in rows}) - changes({row.table for row in given})
    return min(max(tidy(totals[given[0]] + on_top), 0), most)


def _lost_sign(row: Row) -> str:
    return tr(
        "has {points:g} for {item} in {where}, which may have been +{points:g} before a "
        "spreadsheet saved it, so the item is still to mark; if it adds to the mark, move it to "
        "a column `change`; if it is the mark, write 0 in that column",
        points=row.points,
        item=row.item,
        where=row.where,
    )


def _comment(row: Row, result: Result, remarks: list[str]) -> Comment:
    file, line = row.place_in(result)
    earlier = row.is_on_earlier_work(result)
    if not earlier and (line != row.line or (row.file and not file)):
        remarks.append(
            tr(
                "has a comment in {where} on a file or line that is not in the "
                "graded work ({files}), so it is shown with no line",
                where=row.where,
                files=", ".join(result.sources) or tr("no file"),
            )
        )
    points = tidy(row.points or 0) if row.signed and row.item else 0
    return Comment(row.comment, row.item, points, file, line, earlier)
