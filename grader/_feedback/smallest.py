"""Finding the least that shows a failure: its smallest input, and any earlier calls it needs."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import FailureContext
from grader._model.suite import StoredCase
from grader._model.values.size import size_of
from grader._runtime.protocol import Purpose, Session
from grader._support.errors import GraderFault
from grader._support.translation import tr

from .deadline import Deadline
from .feedback import Feedback
from .fingerprints import PROBE_SECONDS
from .lines import PrivatePart

_SEARCH_SECONDS = 1  # Each search has few tries, so this stops only code that is slow on each.
_MAX_CULPRITS = 4
_BATCH = 64  # Where state is kept, a batch runs to its end, so that the session can go on.


class Found(NamedTuple):
    failure: Failure | None
    flags: tuple[str, ...] = ()


class Smallest:
    """Checks that draw from one strategy have one minimum, for each kind of failure."""

    def __init__(self, feedback: Feedback, private: PrivatePart | None, *, minimise: bool) -> None:
        self._feedback, self._runner = feedback, feedback.runner
        self._private, self._minimise = private, minimise
        self._known: dict[object, Failure] = {}
        self._swept: set[object] = set()  # The ways in which a visible sweep has failed.

    def alone(self, context: FailureContext) -> Found:
        """Find a failure of the same kind that needs no earlier case, if this one needs none."""
        check, failure = context.check, context.failure
        # A check's first case is no larger than the simplest thing that Hypothesis can draw.
        is_smallest = failure.case.swept or failure.case in check.public[:1]
        is_smallest = is_smallest and not self._runner.function.has_steps
        if (
            is_smallest
            or _symptom(failure) in self._swept
            or not (self._minimise and check.strategy)
        ):
            alone = (
                self._runner.replay((), failure.case, context.seconds, _purpose(failure))
                if context.history
                else failure
            )
            if alone and is_smallest and failure.case.swept and not check.hidden:
                self._swept.add(_symptom(alone))
            return Found(alone)
        if (key := (check.strategy, failure.kind)) in self._known:
            return Found(self._known[key])
        if (found := self._search(context)).failure:
            self._known[key] = found.failure
        return found

    def _search(self, context: FailureContext) -> Found:
        runner, flags = self._runner, []
        with closing(runner.runtime.start()) as session:
            alone = runner.first_failure(
                session, [context.failure.case], context.seconds, _purpose(context.failure)
            )
            if not alone or not session.alive:
                return Found(alone)
            small = self._first_tiny(session, context.check.strategy, alone) or alone
            if session.alive and not small.case.swept and self._private:
                try:
                    small = self._private.shrink(runner, session, context._replace(failure=small))
                except GraderFault as fault:
                    flags.append(
                        tr(
                            "the failure of {check} could not be shrunk: {fault}",
                            check=context.check.id,
                            fault=fault,
                        )
                    )
        again = None if small is alone else runner.replay((), small.case, context.seconds)
        # Hypothesis keeps to the lengths that the strategy draws, and a search ends at its budget.
        return Found(self.with_fewest_steps(again or alone, (), context.seconds)[0], tuple(flags))

    def with_fewest_steps(
        self, failure: Failure, earlier: Sequence[StoredCase], seconds: float
    ) -> tuple[Failure, Sequence[StoredCase]]:
        if not self._minimise:
            return failure, earlier
        answer = partial(self._private.answered, self._runner) if self._private else None
        return self._feedback.with_fewest_steps(failure, earlier, seconds, answer)

    def _first_tiny(self, session: Session, strategy: str, failure: Failure) -> Failure | None:
        cases = self._runner.function.tiny_cases.get(strategy, ())
        smaller = bisect_right(cases, size_of(failure.case.args), key=lambda c: size_of(c.args))
        deadline = Deadline(_SEARCH_SECONDS, self._runner.runtime)
        for start in range(0, smaller, _BATCH):
            batch = cases[start : min(start + _BATCH, smaller)]
            failures = self._runner.failures(session, batch, PROBE_SECONDS, "search")
            for found in list(failures) if self._runner.function.keeps_state else failures:
                if not found.seen.stopped and found.kind == failure.kind:
                    return found
            if not session.alive or deadline.has_passed:
                break
        return None


def culprits(
    runner: CaseRunner, history: Sequence[StoredCase], case: StoredCase, seconds: float
) -> list[StoredCase] | None:
    """Cut `history` down to calls after which `case` still fails. None if it no longer does."""
    deadline = Deadline(_SEARCH_SECONDS, runner.runtime)
    needed: list[StoredCase] = []

    def fails_after(calls: Sequence[StoredCase]) -> bool:
        return runner.replay([*calls, *needed], case, seconds) is not None

    def prefix_suffices(length: int) -> bool:
        # Out of time, the whole history stands: it is longer, but still reproduces.
        return not deadline.has_passed and fails_after(history[:length])

    if not fails_after(history):
        return None
    while history and len(needed) < _MAX_CULPRITS and not deadline.has_passed:
        length = bisect_left(range(len(history)), True, key=prefix_suffices)
        if length:
            needed.insert(0, history[length - 1])
        history = history[: max(0, length - 1)]
    return [*history, *needed]


def _purpose(failure: Failure) -> Purpose:
    """A recursion that has already used up every frame need not do so again."""
    error = failure.seen.error
    return "search" if error and "RecursionError" in error.types else "grade"


def _symptom(failure: Failure) -> object:
    """Reports fold failures that share this under the smallest, so one minimum will do."""
    error = failure.seen.error
    return failure.kind, failure.verdict.part, error and (error.types[:1], error.frames[-1:])
