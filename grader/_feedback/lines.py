"""What an explainer gives: the line behind a failure, and what it saw on the way there."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import FailureContext, Outcome
from grader._model.result import Figure, Growth, Pointer
from grader._model.suite import StoredCase, StoredCheck, StoredTask
from grader._plugins.kinds import explainer_of, imported
from grader._runtime.protocol import Session
from grader._support.errors import GraderFault


class PrivatePart(Protocol):
    """What needs an assignment's checks.py, and so is lacking in a kit."""

    def with_cases(self, function: StoredTask) -> StoredTask:
        """Build a function's cases, if they were left out as not asked for."""

    def shrink(self, runner: CaseRunner, session: Session, context: FailureContext) -> Failure: ...

    def answered(self, runner: CaseRunner, args: str) -> StoredCase | None:
        """Ask the model about other arguments."""

    def fresh_cases(
        self, runner: CaseRunner, checks: Sequence[StoredCheck]
    ) -> Sequence[StoredCase]:
        """Draw some that these checks do not hold."""

    def failure_of(self, runner: CaseRunner, mistake: str, case: StoredCase) -> Failure | None:
        """Run a known mistake on one case."""


class Pointed(NamedTuple):
    pointers: tuple[Pointer, ...] = ()  # The best first.
    growth: Growth | None = None
    calls: Figure | None = None
    printed: str = ""
    iterator: str = ""  # The type of the answer, if it is shown as the list of its items.
    patch: str = ""  # An edit that repairs it.
    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()


class LineFinder:
    """Serves one function of one submission. This one finds nothing."""

    def __init__(self, runner: CaseRunner, private: PrivatePart | None) -> None:
        self.runner, self.private = runner, private

    def at_failure(self, context: FailureContext, shown: Failure, *, is_alone: bool) -> Pointed:
        """`shown` is its smallest form, and `is_alone` says that this needs no earlier case."""
        return Pointed()

    def at_pass(self, outcome: Outcome) -> Pointed:
        return Pointed()

    def is_near_miss(self) -> bool:
        """Say whether one small edit that was found for a failure passes every check."""
        return False

    def dead_end(self, check: StoredCheck) -> Pointer | None:
        """Find where it goes past the check's dead end. Raises GraderFault if the judge fails."""
        return None

    def steps(self, cases: tuple[StoredCase, ...]) -> tuple[int, ...]:
        """Count the steps of each case, as far as the first that takes too many."""
        return ()


def finder_for(runner: CaseRunner, private: PrivatePart | None = None) -> LineFinder:
    """Raises GraderFault if its kind has no explainer that works."""
    if not (explainer := explainer_of(kind := runner.function.kind, runner.runtime.language)):
        raise GraderFault(f"no plugin that studies tasks of the kind {kind!r} is installed here")
    finder: type[LineFinder] = imported(explainer.finder)
    return finder(runner, private)
