"""What each week comes to for a student, and what the weeks come to together."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from msgspec.structs import replace

from grader._model.term import COUNTED, Standing, State, StudentTerm
from grader._plugins.contracts import Remark

from ..folder import Graded, Record
from ..output.publishing import Summary
from ..policy.scores import DAY, SlipDays, Terms
from ..students import Student
from .members import Attendance
from .weeks import Planned


class Outcome(NamedTuple):
    """A week, once the term has been through it."""

    week: Planned
    summary: Summary | None  # None while there is no download.
    attendance: Attendance
    slip_days_before: dict[int, int]  # Those that each member had used.
    remarks: tuple[Remark, ...] = ()


def slip_days_of(week: Planned, given: int, used: int) -> SlipDays | None:
    left = given - used
    return SlipDays(given, left, min(left, week.settings.slip_days)) if given else None


def standing_of(
    outcome: Outcome, place: int, exceptions: dict[str, Any], given: int, now: datetime
) -> Standing:
    """`exceptions` are the student's, which the week itself knows only if it has their work."""
    week, summary, attendance, used, _ = outcome
    record = summary.record if summary else None
    graded = attendance.graded.get(place)
    known = graded or attendance.absent.get(place)
    terms = (known.terms if known else None) or Terms()
    terms = terms if graded else terms._replace(**exceptions)
    excuse = exceptions.get("excused", terms.excused)
    shown = _as_graded(graded, record, week) if graded and record else Standing("missing")
    if excuse is not None:
        return replace(shown, state="excused", reasons=(excuse,) if excuse else (), may_move=False)
    deadline = week.policy.deadline(terms)
    slip_days = slip_days_of(week, given, used.get(place, 0))
    if deadline and slip_days and week.policy.late.costs_points and not graded:
        deadline += slip_days.usable * DAY  # Until then, work can still come at no cost.
    state: State
    if deadline and now <= deadline and not (graded and terms.score is not None):
        state = "not due"
    elif not record:
        state = "no download"
    elif graded:
        state = _state_of(graded)
    elif week.awaited:
        state = "no download"
    else:
        state = "no grade" if place in attendance.unsettled else "missing"
    if state == "missing":
        return Standing(state, 0, 0)
    if state == "graded" and place in attendance.strangers:
        state = "in doubt"
    return replace(shown, state=state, may_move=state != "graded" or bool(week.awaited))


def _as_graded(graded: Graded, record: Record, week: Planned) -> Standing:
    has_percent = graded.score is not None and record.max_score
    return Standing(
        "graded",
        None if graded.score is None else float(graded.score),  # As it is once it has been stored.
        100 * (graded.score or 0) / record.max_score if has_percent else None,
        week.policy.slip_days_used(graded.terms or Terms()),
        graded.basis.adjustments if graded.basis else (),
        graded.student,
    )


def _state_of(graded: Graded) -> State:
    if graded.score is None:
        return "to mark" if graded.to_mark else "no grade"
    is_settled = graded.terms and graded.terms.score is not None
    return "in doubt" if graded.held or (graded.no_code and not is_settled) else "graded"


def student_term(
    student: Student, weeks: Sequence[Standing], weights: Sequence[float], drop_lowest: int
) -> StudentTerm:
    """Drop the lowest percentages, the heavier of two that are equal, but never the last week."""
    percents = {
        index: week.percent
        for index, week in enumerate(weeks)
        if week.state in COUNTED and week.percent is not None and weights[index]
    }
    lowest_first = sorted(percents, key=lambda index: (round(percents[index], 9), -weights[index]))
    dropped = lowest_first[: max(0, min(drop_lowest, len(percents) - 1))]
    kept = lowest_first[len(dropped) :]
    total = (
        sum(percents[i] * weights[i] for i in kept) / sum(weights[i] for i in kept)
        if kept
        else None
    )
    marked = tuple(replace(week, dropped=index in dropped) for index, week in enumerate(weeks))
    is_final = not any(
        week.may_move and weight for week, weight in zip(weeks, weights, strict=True)
    )
    return StudentTerm(student.id, student.name, marked, total, is_final)
