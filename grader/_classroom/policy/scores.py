"""From a raw score to the final one: marks, the late penalty, and exceptions to both."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from math import ceil, inf
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from grader._grading.scoring import with_near_misses
from grader._model.assignment import Assignment
from grader._model.course import WrittenCourse
from grader._model.result import Adjustment, Mark, Result
from grader._model.settings import Late, Level, Rubric
from grader._support.errors import InputError
from grader._support.translation import local_date, tr, tr_n

from ..marks.rubrics import rubrics_in
from ..marks.sharing import markers_in
from ..tables.table import letters
from .times import ORDERS, read_moment, read_zone

DAY = timedelta(days=1)


class SlipDays(NamedTuple):
    """A student's days of free lateness, as one week of a term finds them."""

    given: int
    left: int
    usable: int  # On this week.


class Terms(NamedTuple):
    """What is particular to one student. Each reason is the instructor's own.

    class.json stores this by position, so only append to it.
    """

    submitted: datetime | None = None
    extension: datetime | None = None
    extension_reason: str = ""
    score: float | None = None
    score_reason: str = ""
    bonuses: tuple[tuple[float, str], ...] = ()  # Points of either sign, each with its reason.
    excused: str | None = None  # The reason, which may be empty.
    slip_days: SlipDays | None = None


@dataclass(frozen=True)
class Policy:
    """class.json stores this, so that `grader report` can apply new marks."""

    due: datetime | None
    zone: ZoneInfo | None
    late: Late
    date_order: str = ""
    manual: dict[str, float] = field(default_factory=dict)
    attempts: str = "last"
    rubrics: dict[str, dict[str, Level]] = field(default_factory=dict)  # By item.
    markers: dict[str, tuple[str, ...]] = field(default_factory=dict)  # By item.

    def moment(self, text: str, where: str) -> datetime:
        """Read a time in a table. One that is years from the due time was mistyped or misread."""
        moment = read_moment(text, self.zone, where, self.date_order)
        if self.due and abs(moment - self.due) > 730 * DAY:
            raise InputError(
                tr(
                    "{where}: {text!r} is read as {moment}, years from the "
                    "due time; write it as 2026-10-02 23:59",
                    where=where,
                    text=text,
                    moment=self.show(moment),
                )
            )
        return moment

    def local(self, moment: datetime) -> datetime:
        """Days go by the course's clocks, so 23:59 stays 23:59 when those change."""
        return moment.astimezone(self.zone or UTC)

    def deadline(self, terms: Terms) -> datetime | None:
        """The last moment that costs nothing."""
        due = terms.extension or self.due
        return due and _end_of_minute(due + timedelta(minutes=self.late.grace_minutes))

    def cutoff(self, terms: Terms) -> datetime | None:
        """The moment whose work is graded, where a source keeps every version."""
        deadline = self.deadline(terms)
        return deadline and _end_of_minute(max(deadline, terms.submitted or deadline))

    def apply(self, result: Result, terms: Terms) -> Result:
        """Adjust a result whose score and maximum are still those of the checks.

        The order is: the checks, near misses, the marks, the late penalty, an override, bonuses.
        """
        result = with_near_misses(result)
        score, adjustments = result.score, [*result.adjustments]
        most = tidy(result.max_score + sum(mark.max_points for mark in result.marks))
        if score is not None and result.marks:
            score = tidy(score + sum(mark.points or 0 for mark in result.marks))
        if terms.extension:
            reason = tr("extension to {moment}", moment=self.show(terms.extension))
            adjustments.append(Adjustment(_because(reason, terms.extension_reason), 0))
        if terms.excused is not None:
            reason = tr("excused, so this score does not count")
            adjustments.append(Adjustment(_because(reason, terms.excused), 0))
        if terms.slip_days:
            used = self.slip_days_used(terms)
            reason = tr(
                "slip days: {used} used here, and {left} of {given} left",
                used=used,
                left=terms.slip_days.left - used,
                given=terms.slip_days.given,
            )
            adjustments.append(Adjustment(reason, 0))
        to_mark = terms.score is None and any(mark.points is None for mark in result.marks)
        floor = -inf if to_mark else 0  # The marks to come may leave enough to take it all off.
        if score is not None and (penalty := self._penalty(terms, score - floor, most)):
            adjustments.append(penalty)
            score = tidy(score + penalty.points)
        if terms.score is not None:
            reason = _because(tr("score set to {score:g}", score=terms.score), terms.score_reason)
            adjustments.append(Adjustment(reason, tidy(terms.score - (score or 0))))
            score = tidy(terms.score)
        for points, why in terms.bonuses:
            if score is not None:
                given = max(points, floor - score)
                what = tr("bonus") if points >= 0 else tr("deduction of {points:g}", points=-points)
                adjustments.append(Adjustment(_because(what, why), tidy(given)))
                score = tidy(score + given)
        if to_mark:
            score = None
        return replace(result, score=score, max_score=most, adjustments=tuple(adjustments))

    def worth(self, result: Result, terms: Terms) -> float | None:
        """Give what an attempt is compared by: its checks, less its late penalty.

        That can be negative, as the penalty would also come off the marks.
        """
        full = tuple(Mark(item, most, most) for item, most in self.manual.items())
        timing = Terms(terms.submitted, terms.extension, slip_days=terms.slip_days)
        score = self.apply(replace(unadjusted(result), marks=full), timing).score
        return None if score is None else tidy(score - sum(self.manual.values()))

    def is_late(self, terms: Terms) -> bool:
        deadline = self.deadline(terms)
        return bool(deadline and terms.submitted and terms.submitted > deadline)

    def days_late(self, terms: Terms) -> int:
        due = terms.extension or self.due
        if not (due and terms.submitted and self.is_late(terms)):
            return 0
        # Within one zone, Python subtracts what the clocks show.
        return max(1, ceil((self.local(terms.submitted) - self.local(_end_of_minute(due))) / DAY))

    def slip_days_used(self, terms: Terms) -> int:
        if not terms.slip_days or terms.excused is not None or not self.late.costs_points:
            return 0
        return min(self.days_late(terms), terms.slip_days.usable)

    def _penalty(self, terms: Terms, room: float, most: float) -> Adjustment | None:
        used = self.slip_days_used(terms)
        if not (terms.submitted and (days := self.days_late(terms) - used)):
            return None
        percent = min(days * self.late.percent_per_day, self.late.max_percent)
        reason = tr_n(
            "{count} day late, handed in {moment}: {percent:g}% of the maximum",
            "{count} days late, handed in {moment}: {percent:g}% of the maximum",
            days,
            moment=self.show(terms.submitted),
            percent=percent,
        )
        if used:
            reason = tr("after slip days, {penalty}", penalty=reason)
        return Adjustment(reason, tidy(-min(room, most * percent / 100)))

    def show(self, moment: datetime) -> str:
        local = self.local(moment)
        return f"{local_date(local, '%Y-%m-%d %H:%M')} {local:%Z}"


def unadjusted(result: Result) -> Result:
    """Undo `Policy.apply`."""
    most = tidy(result.max_from_checks)
    return replace(result, score=result.raw_score, max_score=most, adjustments=(), marks=())


def policy_of(assignment: Assignment) -> Policy:
    return (
        policy_in(assignment.written_course)
        if assignment.written_course
        else Policy(None, None, Late())
    )


def policy_in(written: WrittenCourse) -> Policy:
    course, place_of = written.course, written.place_of
    zone = read_zone(course.timezone, place_of("timezone")) if course.timezone else None
    if (order := course.date_order.strip().upper()) and order not in ORDERS:
        raise InputError(
            tr(
                "{where}: date_order must be DMY, MDY or YMD, not {date_order!r}",
                where=place_of("date_order"),
                date_order=course.date_order,
            )
        )
    due = read_moment(course.due, zone, place_of("due"), order) if course.due else None
    if course.late and not due:
        raise InputError(
            tr("{where}: late needs a line `due: 2026-10-02 23:59`", where=place_of("late"))
        )
    if len(set(map(letters, course.manual)) - {""}) < len(course.manual):
        raise InputError(
            tr(
                "{where}: each item needs a name of its own, whatever its case and punctuation",
                where=place_of("manual"),
            )
        )
    rubrics, markers = rubrics_in(written), markers_in(written)
    manual = {
        item: tidy(
            max(e.points for e in rubrics[item].values()) if isinstance(most, Rubric) else most
        )
        for item, most in course.manual.items()
    }
    late = course.late or Late()
    return Policy(due, zone, late, order, manual, course.attempts, rubrics, markers)


def _end_of_minute(moment: datetime) -> datetime:
    """Work handed in at 23:59:30 meets a deadline of 23:59."""
    return moment.replace(second=59, microsecond=999_999)


def _because(what: str, reason: str) -> str:
    return f"{what}: {reason}" if reason else what


def tidy(points: float) -> float:
    points = round(points, 4)
    return int(points) if points == int(points) else points
