"""Running and judging cases of one function: each alone, or many together for quality or chance."""

import math
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from grader._model.case import Wrong
from grader._model.suite import StoredCase, StoredCheck, StoredTask
from grader._model.values.codec import decode_untrusted
from grader._model.values.compare import Difference
from grader._model.values.display import Trail
from grader._runtime.protocol import Observation, Purpose, Runtime, Session
from grader._support.errors import GraderFault
from grader._support.translation import tr

from .judge import Judge, Verdict, broken_rule, called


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

    def seconds_for(self, check: StoredCheck) -> float:
        return check.seconds or self.judge.assignment.settings.limits.seconds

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
        self,
        earlier: Sequence[StoredCase],
        case: StoredCase,
        seconds: float,
        purpose: Purpose = "grade",
    ) -> Failure | None:
        """In a fresh session, run the `earlier` cases, then judge `case`."""
        with closing(self.runtime.start()) as session:
            before = session.run(self.function, earlier, seconds, "grade") if earlier else ()
            if any(seen.stopped for seen in before):
                return None
            return self.first_failure(session, [case], seconds, purpose)

    def observe(
        self, cases: Sequence[StoredCase], seconds: float, purpose: Purpose = "probe"
    ) -> Generator[Observation, None, None]:
        """In a fresh session, observe each small case, right or not, while time lasts."""
        if cases:
            with closing(self.runtime.start()) as session:
                observations = session.run(self.function, cases, seconds, purpose)
                yield from (seen for seen in observations if not seen.stopped)


class Trial(NamedTuple):
    """What one seed's cases gave. With `shares`, the failure is the answer that earned least."""

    failure: Failure | None
    shares: Sequence[float] = ()


def run_check(
    runner: CaseRunner,
    session: Session,
    check: StoredCheck,
    cases: Sequence[StoredCase],
    seconds: float,
) -> Trial:
    if check.runs:
        return Trial(_first_biased(runner, session, check, cases, seconds))
    if check.kind != "quality":
        return Trial(runner.first_failure(session, cases, seconds))
    shares, worst = [1.0] * len(cases), None  # A case is passed over if it equals the model's.
    for seen in session.run(runner.function, cases, seconds, "grade"):
        case = cases[seen.position]
        if verdict := runner.judge.verdict(case, seen):
            return Trial(Failure(case, verdict, seen))
        share, shortfall = share_of(runner.judge, check, case, seen.answer or "")
        if share < min(shares):
            worst = Failure(case, Verdict("wrong", "quality", shortfall), seen)
        shares[seen.position] = share
    return Trial(worst, shares)


def share_of(
    judge: Judge, check: StoredCheck, case: StoredCase, answer: str
) -> tuple[float, Difference]:
    """Place a valid answer's value between the case's bounds."""
    opened, shaped = judge.opened(case), judge.shaped(decode_untrusted(answer, judge.given))
    try:
        value = called(judge.assignment, check.judge, (opened, shaped), shaped, opened.args)
    except Wrong as wrong:
        return 0, Difference(str(wrong))
    if not isinstance(value, int | float) or math.isnan(value):
        raise GraderFault(f"judges.py: {check.judge} must return a number, not {value!r:.60}")
    nothing, full = case.bounds
    share = 1 if math.isclose(value, full) else min(1, max(0, (value - nothing) / (full - nothing)))
    measure = tr(check.judge.replace("_", " "))
    return share, Difference(
        tr(
            "its {measure} is {value:,.6g}, where {full:,.6g} earns full credit and "
            "{nothing:,.6g} earns none",
            measure=measure,
            value=value,
            full=full,
            nothing=nothing,
        )
    )


def bias_in(
    judge: Judge, check: StoredCheck, case: StoredCase, answers: Sequence[str]
) -> Difference | None:
    distinct = {text: judge.shaped(decode_untrusted(text, judge.given)) for text in set(answers)}
    opened, shaped = judge.opened(case), [distinct[text] for text in answers]
    known = [opened.args, opened.answer]
    return broken_rule(judge.assignment, check.judge, (opened, shaped), [*distinct.values()], known)


def _first_biased(
    runner: CaseRunner,
    session: Session,
    check: StoredCheck,
    cases: Sequence[StoredCase],
    seconds: float,
) -> Failure | None:
    runs = [case for case in cases for _ in range(check.runs)]
    answers: list[str] = []
    valid: set[Observation | str | None] = set()
    for seen in session.run(runner.function, runs, seconds, "sample"):
        case, is_bare = runs[seen.position], seen == Observation(seen.position, seen.answer)
        if not (is_bare and seen.answer in valid) and (verdict := runner.judge.verdict(case, seen)):
            return Failure(case, verdict, seen)
        valid.add(seen.answer)
        answers.append(seen.answer or "null")
        if len(answers) == check.runs:
            if bias := bias_in(runner.judge, check, case, answers):
                return Failure(case, Verdict("wrong", "chance", bias), seen)
            answers, valid = [], set()
    return None
