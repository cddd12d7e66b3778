"""Putting the weeks and the students together, as the term that is shown."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader._assignments.courses import Term
from grader._model.term import Standing, TermRun, TermWeek
from grader._plugins.contracts import Remark
from grader._support.text import listing, printable
from grader._support.translation import tr

from ..folder import MARKS, Record
from ..policy.in_term import WITHOUT_WORK
from .members import Members
from .standings import Outcome, standing_of, student_term

_NOBODY = -1  # The place of an exception that names no member.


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
    everyone = members.students()
    is_mixed = _is_mixed(outcomes, remarks)
    by_week = []
    for outcome, own in zip(outcomes, exceptions, strict=True):
        standings = [
            standing_of(outcome, place, own.get(place, {}), settings.slip_days, now)
            for place in range(len(everyone))
        ]
        by_week.append(_with_doubts(standings, outcome, own, is_mixed=is_mixed))
    students = [
        student_term(student, standings, weights, settings.drop_lowest)
        for student, *standings in zip(everyone, *by_week, strict=True)
    ]
    remarks += _about_other_folders(out, term)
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


def _is_mixed(outcomes: Sequence[Outcome], remarks: list[Remark]) -> bool:
    """Without a class list, one student may go by another name in each kind of download."""
    sources = {outcome.summary.record.source for outcome in outcomes if outcome.summary}
    if len(sources) < 2 or all(outcome.week.lists for outcome in outcomes if outcome.summary):
        return False
    why = tr("are of several kinds, so one student may have several rows; give the term a `roster`")
    remarks.append((tr("the downloads"), why))
    return True


def _with_doubts(
    standings: Sequence[Standing], outcome: Outcome, exceptions: Container[int], *, is_mixed: bool
) -> list[Standing]:
    """Work that matches nobody may be a missing student's, and an unused exception anyone's."""
    has_strangers = any(standings[p].state != "excused" for p in outcome.attendance.strangers)
    has_unapplied = _NOBODY in exceptions or bool(
        outcome.summary and outcome.summary.record.unapplied
    )
    return [
        replace(each, may_move=True)
        if (each.state == "missing" and (has_strangers or is_mixed))
        or (each.state != "excused" and has_unapplied)
        else each
        for each in standings
    ]


def _about_other_folders(out: Path, term: Term) -> Iterator[Remark]:
    why = tr(
        "has marks, but is no week of the term; if you renamed the week, move them to its folder"
    )
    for marks in sorted(out.glob(f"*/{MARKS}")):
        if marks.parent.name not in term.weeks and any(marks.iterdir()):
            yield str(marks.parent), why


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
        [change for change in outcome.week.changes if change.terms.keys() & WITHOUT_WORK]
        for outcome in outcomes
    ]
    places = members.places([change for changes in wanted for change in changes], remarks)
    by_week: list[dict[int, dict[str, Any]]] = []
    for changes in wanted:
        by_week.append({})
        for change in changes:
            own = by_week[-1].setdefault(places.get(change.student, _NOBODY), {})
            own |= {key: change.terms[key] for key in WITHOUT_WORK if key in change.terms}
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
