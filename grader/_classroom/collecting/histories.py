"""Downloads that hold every attempt, each with the time that the course's clocks showed."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from grader._plugins.contracts import Handin, Source
from grader._support.errors import InputError
from grader._support.translation import tr

from ..policy.adjustments import Change
from ..policy.scores import Policy
from ..policy.times import moments_at
from ..students import Student

History = Sequence[Handin]  # One author's attempts, the earliest first.
_Pool = dict[object, dict[datetime, Handin]]  # By author, and then by time.


def histories(downloads: Sequence[tuple[Source, Sequence[Handin]]]) -> list[list[History]]:
    """Group each download's hand-ins by author, with no attempt twice.

    Successive downloads from one source are pooled in the first. Two people of one name are then
    seen together, and neither is taken for the other.
    """
    pools: list[_Pool] = []
    pool: _Pool = {}
    seen: set[tuple[object, datetime]] = set()
    for position, (source, handins) in enumerate(downloads):
        pools.append({})
        if not position or source.name != downloads[position - 1][0].name:
            seen |= {(author, clock) for author, own in pool.items() for clock in own}
            pool = pools[-1]
        for handin in handins:
            if handin.clock and (_author(handin), handin.clock) not in seen:
                pool.setdefault(_author(handin), {})[handin.clock] = handin
    return [
        [
            *([handin] for handin in handins if not handin.clock),
            *([own[clock] for clock in sorted(own)] for own in pooled.values()),
        ]
        for pooled, (_, handins) in zip(pools, downloads, strict=True)
    ]


def _author(handin: Handin) -> object:
    """Ids outlast a change of name."""
    return frozenset(handin.person.ids.items()) or handin.student


def time_of(handin: Handin, policy: Policy) -> datetime | None:
    """With nothing due, only the order matters, and that needs no zone."""
    if not (handin.clock and policy.due):
        return handin.time
    if not policy.zone:
        raise InputError(
            tr(
                "the time in {name} has no time zone; set `timezone` in the course's file",
                name=handin.origin,
            )
        )
    return moments_at(handin.clock, policy.zone)[0]


def clock_doubts(student: Student, changes: Sequence[Change], policy: Policy) -> Iterator[str]:
    """Say where a change of the clocks leaves a penalty, or the order of attempts, unknown."""
    if not policy.zone or student.terms.score is not None:
        return
    settled = {each.attempt or student.batch for each in changes if "submitted" in each.terms}
    unsure = [
        (attempt, moments)
        for attempt in student.attempts()
        if attempt.handin and attempt.handin.clock and attempt.batch not in settled
        if len(moments := moments_at(attempt.handin.clock, policy.zone)) > 1
    ]
    for attempt, moments in unsure:
        days = {policy.days_late(attempt.terms._replace(submitted=each)) for each in moments}
        if len(days) > 1 and policy.late.costs_points:
            yield tr(
                "handed in attempt {batch} as the clocks changed, so its lateness is unknown; "
                "set `attempt` and `submitted` in the adjustments",
                batch=attempt.batch,
            )
    if len(unsure) > 1 and unsure[-1][0].batch == student.batch and policy.attempts == "last":
        yield tr(
            "handed in several attempts as the clocks changed, so the last is unknown; "
            "remove the others from the download, or set a `final score`"
        )
