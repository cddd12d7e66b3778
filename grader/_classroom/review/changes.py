"""What the page can ask for. Each change touches only its own rows of the marker's table."""

from typing import Annotated

from msgspec import Meta, Struct

from grader._model.result import Result
from grader._support.errors import InputError
from grader._support.translation import tr

from ..mark_tables import LONGEST_COMMENT, Row, work_id
from ..marking import is_on_earlier_work, item_of
from .own_table import OwnTable
from .state import State


class Wording(Struct, frozen=True):
    """A comment, as the marker writes it."""

    text: Annotated[str, Meta(max_length=LONGEST_COMMENT)]
    item: str = ""
    points: float = 0  # Added to the item's mark.


class _Change(Struct, frozen=True, tag_field="change", tag=True, forbid_unknown_fields=True):
    student: str  # Their key.
    work: str  # What the marker was looking at.


class SetMark(_Change, frozen=True):
    item: str
    points: float | None
    was: float | None  # What this tab showed, so that it cannot undo another tab unseen.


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


Change = SetMark | AddComment | Revise | Confirm


def apply(change: Change, state: State, table: OwnTable) -> None:
    team = state.team_of(state.student(change.student))
    if work_id(team[0].submission_digest) != change.work:
        raise InputError(
            tr("This student's work was graded again just now. Read it, and try again.")
        )
    match change:
        case SetMark():
            _set_mark(change, team, state, table)
        case AddComment():
            _add_comment(change, team, state, table)
        case Revise():
            _revise(change, team, state, table)
        case Confirm():
            for result in team:
                for row in state.own_rows(result.student):
                    if is_on_earlier_work(row, result):  # Its line may have moved.
                        table.change(row, {"work": change.work, "file": "", "line": ""})


def own_marks(state: State, student: str, item: str) -> list[Row]:
    rows = (row for row in state.own_rows(student) if row.points is not None and not row.signed)
    return [row for row in rows if item_of(row, state.record.items) == item]


def wording_of(row: Row, state: State) -> Wording | None:
    if not (row.comment or row.signed):
        return None
    points = row.points or 0 if row.signed else 0
    return Wording(row.comment, item_of(row, state.record.items), points)


def _set_mark(change: SetMark, team: list[Result], state: State, table: OwnTable) -> None:
    points = "" if change.points is None else _number(change.points, change.item, state)
    now = next((row.points for row in own_marks(state, team[0].student, change.item)), None)
    if now not in (change.was, change.points):
        raise InputError(
            tr(
                "Your mark for {item} was changed in another tab or in the "
                "table. Enter it again to replace that.",
                item=change.item,
            )
        )
    for result in team:
        for row in own_marks(state, result.student, change.item):
            table.change(row, {"points": ""})
        if points:
            table.add(_about(result) | {"item": change.item, "points": points})


def _add_comment(change: AddComment, team: list[Result], state: State, table: OwnTable) -> None:
    cells = _cells(change.comment, state)
    others: dict[str, Result] = {}
    if change.group:
        groups = (g for g in state.groups() if team[0].student in g.students)
        if not (group := next((g for g in groups if g.title == change.group), None)):
            raise InputError(tr("That group has changed. Load the page again."))
        others = {student: state.folder.required_result(student) for student in group.students}
    for result in (others | {result.student: result for result in team}).values():
        # The line is in this student's code, and means nothing in the others'.
        file, line = (change.file, change.line) if result in team else ("", 0)
        same = [r for r in state.own_rows(result.student) if wording_of(r, state) == change.comment]
        if not any(result not in team or (row.file, row.line) == (file, line) for row in same):
            table.add(_about(result) | cells | {"file": file, "line": str(line or "")})


def _revise(change: Revise, team: list[Result], state: State, table: OwnTable) -> None:
    old = next((row for row in state.own_rows(team[0].student) if row.key == change.row), None)
    if not old or not (wording := wording_of(old, state)):
        raise InputError(tr("That comment was changed in another tab or in the table."))
    cells = _cells(change.comment, state) if change.comment else {"comment": "", "points": ""}
    for student in state.marks.rows if change.everywhere else [each.student for each in team]:
        for row in state.own_rows(student):
            here = change.everywhere or (row.file, row.line) == (old.file, old.line)
            if not here or wording_of(row, state) != wording:
                continue
            if row.signed or row.points is None:
                table.change(row, cells)
                continue
            table.change(row, {"comment": ""})  # A row written by hand, which holds a mark too.
            if change.comment:
                place = {"file": row.file, "line": str(row.line or ""), "work": row.work}
                table.add({"student": student} | cells | place)


def _about(result: Result) -> dict[str, str]:
    return {"student": result.student, "work": work_id(result.submission_digest)}


def _cells(wording: Wording, state: State) -> dict[str, str]:
    if not wording.text.strip() or "\0" in wording.text:
        raise InputError(tr("A comment needs some text."))
    points = ""
    if wording.points:
        size = _number(abs(wording.points), wording.item, state)
        points = f"-{size}" if wording.points < 0 else f"+{size}"
    return {"comment": wording.text.strip(), "item": wording.item, "points": points}


def _number(points: float, item: str, state: State) -> str:
    if (most := state.record.items.get(item)) is None:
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
