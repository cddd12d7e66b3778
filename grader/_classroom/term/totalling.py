"""Putting the weeks and the students together, as the term that is shown."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader._assignments.courses import Term
from grader._model.term import TermRun, TermWeek
from grader._plugins.contracts import Remark
from grader._support.text import listing, printable
from grader._support.translation import tr

from ..folder import Record
from .members import Members
from .standings import Outcome, standing_of, student_term

_WITHOUT_WORK = ("excused", "extension")  # The exceptions that matter where there is no work.


def term_run(
    term: Term,
    out: Path,
    outcomes: Sequence[Outcome],
    members: Members,
    now: datetime,
    remarks: list[Remark],
) -> TermRun:
    settings = term.settings
    exceptions = _exceptions(outcomes, members, remarks)
    weights = [outcome.week.settings.weight for outcome in outcomes]
    students = []
    for place, student in enumerate(members.students()):
        standings = [
            standing_of(outcome, place, own.get(place, {}), settings.slip_days, now)
            for outcome, own in zip(outcomes, exceptions, strict=True)
        ]
        students.append(student_term(student, standings, weights, settings.drop_lowest))
    weeks = _without_repeats([_week(outcome, now) for outcome in outcomes], remarks)
    return TermRun(
        out,
        settings.title or tr("The term"),
        settings.slip_days,
        settings.drop_lowest,
        weeks,
        tuple(sorted(students, key=lambda each: each.student.casefold())),
        tuple((printable(what), printable(why)) for what, why in remarks),
    )


def _without_repeats(weeks: Sequence[TermWeek], remarks: list[Remark]) -> tuple[TermWeek, ...]:
    """Move a remark that several weeks make, as on the roster, to the term's `remarks`."""
    makers: dict[Remark, list[str]] = {remark: [] for remark in remarks}
    for week in weeks:
        for remark in dict.fromkeys(week.remarks):
            makers.setdefault(remark, []).append(week.name)
    shared = {remark: names for remark, names in makers.items() if names[1:] or remark in remarks}
    remarks[:] = (
        (f"{what} ({listing(names)})" if names else what, why)
        for (what, why), names in shared.items()
    )
    return tuple(replace(w, remarks=tuple(r for r in w.remarks if r not in shared)) for w in weeks)


def _exceptions(
    outcomes: Sequence[Outcome], members: Members, remarks: list[Remark]
) -> list[dict[int, dict[str, Any]]]:
    """Give, for each week, the fields of `Terms` by member."""
    wanted = [
        [change for change in outcome.week.changes if change.terms.keys() & _WITHOUT_WORK]
        for outcome in outcomes
    ]
    places = members.places([change for changes in wanted for change in changes], remarks)
    by_week: list[dict[int, dict[str, Any]]] = []
    for changes in wanted:
        by_week.append({})
        for change in (change for change in changes if change.student in places):
            own = by_week[-1].setdefault(places[change.student], {})
            own |= {key: change.terms[key] for key in _WITHOUT_WORK if key in change.terms}
    return by_week


def _week(outcome: Outcome, now: datetime) -> TermWeek:
    week, summary = outcome.week, outcome.summary
    policy, record = week.policy, summary.record if summary else Record(assignment="")
    is_due = not policy.due or now > policy.due
    remarks = [*outcome.remarks, *(summary.problems if summary else ()), *record.all_remarks]
    if policy.due and is_due:
        remarks += [(str(path), tr("is not there yet, or is empty")) for path in week.awaited]
    return TermWeek(
        week.name,
        week.settings.title or record.title,
        week.settings.weight,
        policy.show(policy.due) if policy.due else "",
        summary is not None,
        is_due,
        float(record.max_score),
        _to_mark(record),
        tuple(remarks),
    )


def _to_mark(record: Record) -> dict[str, int]:
    left: Counter[str] = Counter()
    for graded in record.students:
        if graded.to_mark and graded.basis and not graded.excused:
            marks = zip(record.items, graded.basis.marks, strict=True)
            unmarked = (item for item, points in marks if points is None)
            left.update(record.marker_of(graded.student, item) for item in unmarked)
    return dict(sorted(left.items()))
