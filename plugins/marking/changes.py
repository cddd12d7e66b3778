"""What the page can ask for, and the edits to the tables that each request comes to."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader import InputError, Result
from grader.provisional.classroom import Row, level_named, once_each, top_level, work_id
from grader.translation import phrase, tr

from .open_table import Edit
from .state import State, Wording

_REGRADED = phrase("This student's work was graded again just now. Read it, and try again.")


class _Change(Struct, frozen=True, tag_field="change", tag=True, forbid_unknown_fields=True):
    student: str  # Their key.
    work: str  # What the marker was looking at.


class SetMark(_Change, frozen=True):
    item: str
    points: float | None
    was: float | str | None  # What this tab showed, so that it cannot undo another tab unseen.
    level: str = ""  # In place of `points`, for an item with a rubric.


class FullMarks(_Change, frozen=True):
    """For an item that nobody has marked, which the page cannot know for sure."""

    item: str


class AddComment(_Change, frozen=True):
    comment: Wording
    file: str = ""
    line: Annotated[int, Meta(ge=0)] = 0
    group: str = ""  # Its title.


class Revise(_Change, frozen=True):
    row: str  # Its key.
    comment: Wording | None  # None removes it.
    everywhere: bool = False


class Confirm(_Change, frozen=True):
    """The marker's rows hold for the student's new work too."""


Change = SetMark | FullMarks | AddComment | Revise | Confirm


def edits_for(change: Change, state: State) -> list[Edit]:
    team = state.team_of(state.student(change.student))
    if work_id(team[0]) != change.work:
        raise InputError(tr(_REGRADED))
    match change:
        case SetMark():
            return list(_set_mark(change, team, state))
        case FullMarks():
            levels = state.graded_class.rubrics.get(change.item)
            most = top_level(levels) if levels else state.graded_class.items.get(change.item, 0)
            unmarked = (r for r in team if not any(marks_for(state, r.student, change.item)))
            return [_new_mark(result, change.item, most, state) for result in unmarked]
        case AddComment():
            return list(_add_comment(change, team, state))
        case Revise():
            return list(_revise(change, team, state))
        case Confirm():
            return [edit for result in team for edit in _confirm(result, state)]


def marks_for(state: State, student: str, item: str) -> tuple[list[Row], list[Row]]:
    """Give this marker's marks for an item, and the others'."""
    items = state.graded_class.items
    rows = [row for row in state.rows(student) if row.is_mark and row.item_among(items) == item]
    if item not in state.graded_class.rubrics:
        rows = [row for row in rows if not row.level]
    return [r for r in rows if r.table == state.own], [r for r in rows if r.table != state.own]


def own_mark(state: State, student: str, item: str) -> float | str | None:
    return next((_given(row, item, state) for row in marks_for(state, student, item)[0]), None)


def _given(row: Row, item: str, state: State) -> float | str | None:
    """Give a mark's level, or else its points."""
    levels = state.graded_class.rubrics.get(item, {})
    return level_named(row.level, levels) or row.level if row.level else row.points


def _set_mark(change: SetMark, team: list[Result], state: State) -> Iterator[Edit]:
    mark = change.level or change.points
    if own_mark(state, team[0].student, change.item) not in (change.was, mark):
        raise InputError(
            tr(
                "Your mark for {item} was changed in another tab or in the "
                "table. Enter it again to replace that.",
                item=change.item,
            )
        )
    for result in team:
        own, others = marks_for(state, result.student, change.item)
        for row in own:
            column = "level" if row.level and not row.under_points else "points"
            yield Edit(row.table, result.student, row.number, {column: ""})
        if mark is None:
            continue
        if not others:
            yield _new_mark(result, change.item, mark, state)
        elif mark not in (
            _given(others[0], change.item, state),
            _total(result, change.item, state),
        ):
            raise InputError(_already_marked(others[0], change.item))


def _already_marked(row: Row, item: str) -> str:
    if row.level:
        return tr(
            "Another marker has given {level} for {item} ({where}). "
            "That stands, but you can change its points with a comment.",
            level=row.level,
            item=item,
            where=row.where,
        )
    return tr(
        "Another marker has given {points:g} for {item} ({where}). "
        "Empty your box to keep that, or change it with a comment.",
        points=row.points,
        item=item,
        where=row.where,
    )


def _total(result: Result, item: str, state: State) -> float | None:
    return next((mark.points for mark in state.marking(result).marks if mark.item == item), None)


def _add_comment(change: AddComment, team: list[Result], state: State) -> Iterator[Edit]:
    cells = _cells(change.comment, state)
    if change.file and change.file not in team[0].sources:
        raise InputError(tr(_REGRADED))
    results = {result.student: result for result in team}
    if change.group:
        groups = (g for g in state.groups if team[0].student in g.students)
        if not (group := next((g for g in groups if g.title == change.group), None)):
            raise InputError(tr("That group has changed. Load the page again."))
        others = sorted(group.students - results.keys())
        results |= {student: state.graded_class.result(student) for student in others}
    for student, result in results.items():
        # The line is in this student's code, and means nothing in the others'.
        file, line = (change.file, change.line) if result in team else ("", 0)
        same = [row for row in state.rows(student) if state.wording_of(row) == change.comment]
        if any(not line or row.place_in(result) == (file, line) for row in same):
            continue
        _keep_agreement(student, change.comment, state, state.own)
        # Giving a line to a comment that had none moves it there.
        unplaced = [r for r in same if r.table == state.own and not r.place_in(result)[1]]
        yield from (_removed(row, student) for row in unplaced[:1])
        place = {"file": file, "line": str(line or "")}
        yield Edit(state.own, student, 0, _about(result) | cells | place)


def _revise(change: Revise, team: list[Result], state: State) -> Iterator[Edit]:
    own = (row for row in state.rows(team[0].student) if row.table == state.own)
    old = next((row for row in own if row.key == change.row), None)
    if not old or not (wording := state.wording_of(old)):
        raise InputError(tr("That comment was changed in another tab or in the table."))
    cells = _cells(change.comment, state) if change.comment else None
    new = change.comment or Wording("")
    students = {result.student for result in team}
    if change.everywhere:
        students |= state.uses.get(wording, set())
    for student in sorted(students):
        for row in state.rows(student):
            is_here = not row.line or (row.file, row.line) == (old.file, old.line)
            is_meant = change.everywhere or (row.table == state.own and is_here)
            if not is_meant or state.wording_of(row) != wording:
                continue
            if (new.item, new.points) != (wording.item, wording.points):
                _keep_agreement(student, wording, state, row.table)
                _keep_agreement(student, new, state, row.table)
            yield _removed(row, student)
            if cells:
                place = {"file": row.file, "line": str(row.line or ""), "work": row.work}
                yield Edit(row.table, student, 0, {"student": student} | cells | place)


def _confirm(result: Result, state: State) -> Iterator[Edit]:
    """Comments lose their lines, which may have moved. One on several lines keeps their sum."""
    student = result.student
    own = (row for row in state.rows(student) if row.table == state.own and not row.doubtful)
    earlier = [row for row in own if row.is_on_earlier_work(result)]
    for row in earlier:
        cells = _about(result) | {"file": "", "line": ""}
        if row.is_mark and row.old_form:
            cells["change"] = "0"
        yield Edit(row.table, student, row.number, cells)
    changes = [row for row in earlier if row.signed and row.comment]
    for wording in filter(None, dict.fromkeys(map(state.wording_of, changes))):
        same = [row for row in changes if state.wording_of(row) == wording]
        if same[1:]:
            yield from (_removed(row, student) for row in same)
            most = state.graded_class.items.get(wording.item, 0)
            points = round(min(max(wording.points * len(once_each(same, result)), -most), most), 2)
            cells = _cells(replace(wording, points=points), state)
            yield Edit(state.own, student, 0, _about(result) | cells)


def _keep_agreement(student: str, wording: Wording, state: State, table: str) -> None:
    """Where two tables give a mark, points in just one of them would void both marks."""
    own, others = marks_for(state, student, wording.item)
    tables = {row.table for row in (*own, *others)}
    if wording.points and table in tables and len(tables) > 1:
        raise InputError(
            tr(
                "This would make two markers' marks for {item} disagree ({where}). "
                "Remove one of those marks first.",
                item=wording.item,
                where="; ".join(row.where for row in (*own, *others)),
            )
        )


def _new_mark(result: Result, item: str, mark: float | str, state: State) -> Edit:
    for row in state.rows(result.student):
        if row.doubtful and row.item_among(state.graded_class.items) == item:
            raise InputError(
                tr(
                    "The {points:g} in {where} may be a mark, or a change to one. Correct that "
                    "row first. If it is your comment, you can click it, and save or remove it.",
                    points=row.points,
                    where=row.where,
                )
            )
    levels = state.graded_class.rubrics.get(item, {})
    if isinstance(mark, str) and mark in levels:
        cells = {"item": item, "level": mark}
    elif isinstance(mark, str) or levels:
        raise InputError(tr("The rubric of {item} has changed. Load the page again.", item=item))
    else:
        # With the 0, it is still plainly a mark if someone writes a comment beside it.
        cells = {"item": item, "points": _number(mark, item, state), "change": "0"}
    return Edit(state.own, result.student, 0, _about(result) | cells)


def _removed(row: Row, student: str) -> Edit:
    """Take a comment and its points out of a row, which may hold a mark too."""
    cells = {"comment": ""}
    if row.signed:
        cells["points" if row.old_form else "change"] = ""
    return Edit(row.table, student, row.number, cells)


def _about(result: Result) -> dict[str, str]:
    return {"student": result.student, "work": work_id(result)}


def _cells(wording: Wording, state: State) -> dict[str, str]:
    if not wording.text.strip() or "\0" in wording.text + wording.item:
        raise InputError(tr("A comment needs some text."))
    change = ""
    if wording.points:
        size = _number(abs(wording.points), wording.item, state)
        change = f"-{size}" if wording.points < 0 else size
    return {"comment": wording.text.strip(), "item": wording.item, "change": change}


def _number(points: float, item: str, state: State) -> str:
    if (most := state.graded_class.items.get(item)) is None:
        raise InputError(
            tr("The course's file has no manual item {item!r}. Load the page again.", item=item)
        )
    if not 0 <= points <= most or points not in (round(points, 2), most):
        raise InputError(
            tr(
                "Points for {item} go from 0 to {most:g}, with at most two decimals.",
                item=item,
                most=most,
            )
        )
    # Tables refuse exactly three decimals, which could be thousands.
    return (
        f"{points:.4f}" if points != round(points, 2) else f"{points:.2f}".rstrip("0").rstrip(".")
    )
