"""From a raw score to the final one: the due time, the late penalty, and exceptions to both."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from math import ceil
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from grader._model.assignment import Assignment
from grader._model.result import Adjustment, Result
from grader._model.settings import Late
from grader._support.errors import InputError
from grader._support.yaml import place_of

from .times import ORDERS, read_moment, read_zone

DAY = timedelta(days=1)


class Terms(NamedTuple):
    """What is particular to one student. Each reason is the instructor's own."""

    submitted: datetime | None = None
    extension: datetime | None = None
    extension_reason: str = ""
    score: float | None = None
    score_reason: str = ""
    bonuses: tuple[tuple[float, str], ...] = ()  # Points of either sign, each with its reason.


@dataclass(frozen=True)
class Policy:
    due: datetime | None
    zone: ZoneInfo | None
    late: Late
    date_order: str = ""

    def moment(self, text: str, where: str) -> datetime:
        """Read a time in a table. One that is years from the due time was mistyped or misread."""
        moment = read_moment(text, self.zone, where, self.date_order)
        if self.due and abs(moment - self.due) > 730 * DAY:
            raise InputError(
                f"{where}: {text!r} is read as {self._show(moment)}, years from the due time; "
                "write it as 2026-10-02 23:59"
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
        """Adjust a result whose score is still the raw one."""
        score, adjustments = result.score, []
        if terms.extension:
            reason = f"extension to {self._show(terms.extension)}"
            adjustments.append(Adjustment(_because(reason, terms.extension_reason), 0))
        if score is not None and (penalty := self._penalty(terms, score, result.max_score)):
            adjustments.append(penalty)
            score = _tidy(score + penalty.points)
        if terms.score is not None:
            reason = _because(f"score set to {terms.score:g}", terms.score_reason)
            adjustments.append(Adjustment(reason, _tidy(terms.score - (score or 0))))
            score = _tidy(terms.score)
        for points, why in terms.bonuses:
            if score is not None:
                given = max(points, -score)
                what = "bonus" if points >= 0 else f"deduction of {-points:g}"
                adjustments.append(Adjustment(_because(what, why), _tidy(given)))
                score = _tidy(score + given)
        return replace(result, score=score, adjustments=tuple(adjustments))

    def _penalty(self, terms: Terms, score: float, most: float) -> Adjustment | None:
        due, deadline = terms.extension or self.due, self.deadline(terms)
        if not (due and deadline and terms.submitted and terms.submitted > deadline):
            return None
        # Within one zone, Python subtracts what the clocks show.
        days = max(1, ceil((self.local(terms.submitted) - self.local(_end_of_minute(due))) / DAY))
        percent = min(days * self.late.percent_per_day, self.late.max_percent)
        reason = (
            f"{days} day{'s' * (days > 1)} late, handed in {self._show(terms.submitted)}: "
            f"{percent:g}% of the maximum"
        )
        return Adjustment(reason, _tidy(-min(score, most * percent / 100)))

    def _show(self, moment: datetime) -> str:
        return f"{self.local(moment):%Y-%m-%d %H:%M %Z}"


def policy_of(assignment: Assignment) -> Policy:
    course, file = assignment.course, assignment.course_file
    if course is None or file is None:
        return Policy(None, None, Late())
    zone = read_zone(course.timezone, place_of(file, "timezone")) if course.timezone else None
    if (order := course.date_order.strip().upper()) and order not in ORDERS:
        raise InputError(
            f"{place_of(file, 'date_order')}: date_order must be DMY, MDY or YMD, "
            f"not {course.date_order!r}"
        )
    due = read_moment(course.due, zone, place_of(file, "due"), order) if course.due else None
    if course.late and not due:
        raise InputError(f"{place_of(file, 'late')}: late needs a line `due: 2026-10-02 23:59`")
    return Policy(due, zone, course.late or Late(), order)


def _end_of_minute(moment: datetime) -> datetime:
    """Work handed in at 23:59:30 meets a deadline of 23:59."""
    return moment.replace(second=59, microsecond=999_999)


def _because(what: str, reason: str) -> str:
    return f"{what}: {reason}" if reason else what


def _tidy(points: float) -> float:
    points = round(points, 4)
    return int(points) if points == int(points) else points
