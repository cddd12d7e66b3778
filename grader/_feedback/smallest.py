"""Finding the smallest form of a failure: among the stored tiny cases, then by shrinking."""

from bisect import bisect_right
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import FailureContext
from grader._model.result import Status
from grader._model.values.size import size_of
from grader._runtime.protocol import Session
from grader._support.errors import GraderFault

from .fingerprints import PROBE_SECONDS

# It needs the assignment's private part, so a kit has none.
Shrinker = Callable[[CaseRunner, Session, FailureContext], Failure]
_BATCH = 64  # A batch runs to its end, so that the session can go on.


class Found(NamedTuple):
    failure: Failure | None
    flags: tuple[str, ...] = ()


class Smallest:
    """Checks that draw from one strategy have one minimum, for each kind of failure."""

    def __init__(self, runner: CaseRunner, shrinker: Shrinker | None, *, minimise: bool) -> None:
        self._runner, self._shrinker, self._minimise = runner, shrinker, minimise
        self._known: dict[tuple[str, Status], Failure] = {}

    def alone(self, context: FailureContext) -> Found:
        """Find a failure of the same kind that needs no earlier case, if this one needs none."""
        check, failure = context.check, context.failure
        # A check's first case is no larger than the simplest thing that Hypothesis can draw.
        is_smallest = failure.case.swept or failure.case in check.public[:1]
        if is_smallest or not (self._minimise and check.strategy):
            if not context.history:
                return Found(failure)
            return Found(self._runner.replay((), failure.case, context.seconds))
        if (key := (check.strategy, failure.verdict.status)) in self._known:
            return Found(self._known[key])
        if (found := self._search(context)).failure:
            self._known[key] = found.failure
        return found

    def _search(self, context: FailureContext) -> Found:
        runner, flags = self._runner, []
        with closing(runner.runtime.start()) as session:
            alone = runner.first_failure(session, [context.failure.case], context.seconds)
            if not alone or not session.alive:
                return Found(alone)
            small = self._first_tiny(session, context.check.strategy, alone) or alone
            if session.alive and not small.case.swept and self._shrinker:
                try:
                    small = self._shrinker(runner, session, context._replace(failure=small))
                except GraderFault as fault:
                    flags.append(f"the failure of {context.check.id} could not be shrunk: {fault}")
        again = None if small is alone else runner.replay((), small.case, context.seconds)
        return Found(again or alone, tuple(flags))

    def _first_tiny(self, session: Session, strategy: str, failure: Failure) -> Failure | None:
        cases = self._runner.function.tiny_cases.get(strategy, ())
        smaller = bisect_right(cases, size_of(failure.case.args), key=lambda c: size_of(c.args))
        for start in range(0, smaller, _BATCH):
            batch = cases[start : min(start + _BATCH, smaller)]
            for found in list(self._runner.failures(session, batch, PROBE_SECONDS, "search")):
                if not found.seen.stopped and found.verdict.status == failure.verdict.status:
                    return found
            if not session.alive:
                break
        return None
