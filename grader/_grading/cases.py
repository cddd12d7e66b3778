"""Running and judging cases of one function of one submission."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from grader._model.suite import StoredCase, StoredTask
from grader._model.values.display import Trail
from grader._runtime.protocol import Observation, Purpose, Runtime, Session

from .judge import Judge, Verdict


class Failure(NamedTuple):
    case: StoredCase
    verdict: Verdict
    seen: Observation

    @property
    def kind(self) -> tuple[str, bool]:
        """What a smaller failure must keep, to be shown in its place."""
        return self.verdict.status, self.verdict.part == "budget"

    @property
    def trail(self) -> Trail:
        """Where its answer differs, if that is known."""
        return self.verdict.difference.trail if self.verdict.difference else ()

    @property
    def is_unwritten(self) -> bool:
        """Whether it met a starter's stub, which no hint or edit would help with."""
        error = self.seen.error
        return bool(error and error.types[:1] == ("NotImplementedError",) and not self.seen.so_far)


@dataclass(frozen=True)
class CaseRunner:
    runtime: Runtime
    judge: Judge

    @property
    def function(self) -> StoredTask:
        return self.judge.function

    def failures(
        self, session: Session, cases: Sequence[StoredCase], seconds: float, purpose: Purpose
    ) -> Iterator[Failure]:
        for seen in session.run(self.function, cases, seconds, purpose):
            if verdict := self.judge.verdict(cases[seen.position], seen):
                yield Failure(cases[seen.position], verdict, seen)

    def first_failure(
        self,
        session: Session,
        cases: Sequence[StoredCase],
        seconds: float,
        purpose: Purpose = "grade",
    ) -> Failure | None:
        """Run cases until one fails. If that was not the last, the session must be closed."""
        unjudged = None
        for failure in self.failures(session, cases, seconds, purpose):
            if failure.verdict.status != "unjudged":
                return failure
            unjudged = unjudged or failure  # A later case may still fail for certain.
        return unjudged

    def replay(
        self, earlier: Sequence[StoredCase], case: StoredCase, seconds: float
    ) -> Failure | None:
        """In a fresh session, run the `earlier` cases, then judge `case`."""
        with closing(self.runtime.start()) as session:
            before = session.run(self.function, earlier, seconds, "grade") if earlier else ()
            if any(seen.stopped for seen in before):
                return None
            return self.first_failure(session, [case], seconds)

    def observe(
        self, cases: Sequence[StoredCase], seconds: float, purpose: Purpose = "probe"
    ) -> Generator[Observation, None, None]:
        """In a fresh session, observe each small case, right or not, while time lasts."""
        if cases:
            with closing(self.runtime.start()) as session:
                observations = session.run(self.function, cases, seconds, purpose)
                yield from (seen for seen in observations if not seen.stopped)
