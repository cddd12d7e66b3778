"""Running the checks of one function, always together and in one order."""

import math
from collections.abc import Generator, Iterable, Sequence
from typing import NamedTuple

from grader._model.result import Status
from grader._model.submission import Ungradable
from grader._model.suite import StoredCase, StoredCheck, StoredTask
from grader._runtime.protocol import Refusal, Session
from grader._support.errors import GraderFault
from grader._support.machine import MOST_LOAD, lasting_load
from grader._support.translation import tr

from .cases import CaseRunner, Failure, Trial, run_check

TRIES = 3  # Of a close call.
_ORDER = ("correctness", "quality", "efficiency")
_CLOSE = 0.75  # CPU time moves from run to run, so a pass above this share of a limit is narrow.


class FailureContext(NamedTuple):
    """A failure, and the circumstances in which it came."""

    check: StoredCheck
    failure: Failure
    history: Sequence[StoredCase]  # The cases that the same session had run before.
    seed: int
    seconds: float


class CloseCall(NamedTuple):
    share: float  # Of the time limit, on the first try.
    tries: int
    passed: bool
    load: float = 1  # What the last try's limit was multiplied by, on a busy machine.


class Outcome(NamedTuple):
    """A check's verdict. The evidence for one that is skipped is the check to fix first."""

    check: StoredCheck
    status: Status
    evidence: "FailureContext | Refusal | GraderFault | Outcome | None" = None
    cpu_seconds: float | None = None
    cpu_limit: float | None = None
    close_calls: tuple[CloseCall, ...] = ()
    credit: float | None = None  # Of a quality check whose answers were valid, or from a verdict.

    @property
    def is_merely_costly(self) -> bool:
        """Whether its answers were right, though over a budget or short of full quality."""
        found = self.evidence
        return isinstance(found, FailureContext) and found.failure.verdict.part in (
            "budget",
            "quality",
        )


def in_order(function: StoredTask) -> list[StoredCheck]:
    return sorted(function.checks, key=lambda check: (_ORDER.index(check.kind), check.hidden))


def outcomes(runner: CaseRunner, seeds: tuple[int, ...]) -> Generator[Outcome, None, None]:
    """Yield each verdict as it comes. A later one can undo a pass: see `with_consequences`."""
    function, earlier = runner.function, list[Outcome]()
    if refusal := runner.runtime.look_up(function).refusal:
        yield from (Outcome(check, refusal.status, refusal) for check in function.checks)
        return
    run = _Run(runner, seeds)
    try:
        for check in in_order(function):
            if earlier and earlier[-1].check.hidden != check.hidden:
                run.end_session()
            earlier.append(_skipped(check, earlier) or run.outcome(check))
            yield earlier[-1]
    finally:
        run.end_session()


def with_consequences(found: Iterable[Outcome]) -> list[Outcome]:
    """Apply what one check's failure means for those that came before it."""
    found = list(found)
    for each in found:
        if isinstance(each.evidence, FailureContext) and (
            refusal := each.evidence.failure.seen.refusal
        ):
            if each.check.hidden:  # The line that it reached could tell of the input.
                refusal = Refusal(refusal.status, tr("uses something that this assignment forbids"))
            return [Outcome(other.check, refusal.status, refusal) for other in found]
    # A function may prove wrong only on a large input, after passing a check of speed.
    faulty = [o for o in found if o.status in ("wrong", "error") and not o.is_merely_costly]
    for index, each in enumerate(found):
        earns = each.check.kind != "correctness" and (each.status == "passed" or each.credit)
        if earns and (cause := next((o for o in faulty if _bears_on(o.check, each.check)), None)):
            found[index] = each._replace(
                status="skipped", evidence=cause, cpu_seconds=None, credit=None
            )
    return found


def _bears_on(failed: StoredCheck, check: StoredCheck) -> bool:
    """A method of a class costs only the checks that use it."""
    return {*failed.methods} <= {*check.methods}


def _skipped(check: StoredCheck, earlier: Sequence[Outcome]) -> Outcome | None:
    if check.requires is not None:
        unmet = (o for o in earlier if o.check.id in check.requires and o.status != "passed")
        return next((Outcome(check, "skipped", each) for each in unmet), None)
    for each in earlier:
        unproven = check.kind != "correctness" and each.status != "passed" and each.credit is None
        if (unproven or each.status in ("timeout", "memory")) and _bears_on(each.check, check):
            return Outcome(check, "skipped", each)
    return None


class _Run:
    """One session serves until a check fails, or until hidden checks begin or end."""

    def __init__(self, runner: CaseRunner, seeds: tuple[int, ...]) -> None:
        self._runner, self._seeds = runner, seeds
        self._session: Session | None = None
        self._history: list[StoredCase] = []

    def outcome(self, check: StoredCheck) -> Outcome:
        try:
            outcome = self._outcome(check)
        except Ungradable as error:  # It loaded before, so what it does on import varies.
            outcome = Outcome(check, error.status, Refusal(error.status, str(error)))
        except GraderFault as fault:
            outcome = Outcome(check, "grader_error", fault)
        carries_on = self._runner.function.is_series and self._session and self._session.alive
        if outcome.status != "passed" and not carries_on:
            self.end_session()
        return outcome

    def end_session(self) -> None:
        session, self._session, self._history = self._session, None, []
        if session:
            session.close()

    def _outcome(self, check: StoredCheck) -> Outcome:
        seconds = self._runner.seconds_for(check)
        limit, most = seconds * self._runner.runtime.pace, 0.0
        outcome, shares = Outcome(check, "passed", cpu_limit=round(limit, 4)), list[float]()
        for seed, cases in zip(self._seeds, (check.public, check.fresh), strict=False):
            if not cases:
                continue
            found, spent, close_calls = self._tries(check, cases, seconds, limit)
            outcome = outcome._replace(close_calls=outcome.close_calls + close_calls)
            if (failure := found.failure) and not (
                found.shares and min(found.shares) >= min(shares, default=1)
            ):
                history = [*self._history, *cases[: failure.seen.position]]
                history = history if self._runner.function.keeps_state else []
                context = FailureContext(check, failure, history, seed, seconds)
                outcome = outcome._replace(status=failure.verdict.status, evidence=context)
                if not found.shares:
                    is_late = failure.verdict.status == "timeout"
                    spent_all = outcome.cpu_limit if is_late else None
                    return outcome._replace(cpu_seconds=spent_all, credit=failure.verdict.credit)
            self._history += cases
            most, shares = max(most, spent), [*shares, *found.shares]
        # Rounded down, so that only full quality earns full credit.
        credit = math.floor(1000 * math.fsum(shares) / len(shares)) / 1000 if shares else None
        return outcome._replace(cpu_seconds=round(most, 4), credit=credit)

    def _tries(
        self, check: StoredCheck, cases: Sequence[StoredCase], seconds: float, limit: float
    ) -> tuple[Trial, float, tuple[CloseCall, ...]]:
        """Run past the limit by as much as load could explain, and retry what ends in between."""
        if self._runner.runtime.counts:
            return *self._try(check, cases, seconds), ()
        found, spent = self._try(check, cases, seconds * MOST_LOAD)
        if (found.failure and not found.shares) or (share := spent / limit) < _CLOSE:
            return found, spent, ()
        tries, is_late, load = 1, share > 1, 1.0
        while is_late and tries < TRIES:
            self.end_session()
            load = lasting_load()
            (found, spent), tries = self._try(check, cases, seconds * load), tries + 1
            is_late = bool(found.failure and found.failure.verdict.status == "timeout")
        passed = not found.failure or bool(found.shares)
        return found, spent / load, (CloseCall(share, tries, passed, load),)

    def _try(
        self, check: StoredCheck, cases: Sequence[StoredCase], seconds: float
    ) -> tuple[Trial, float]:
        session = self._session = self._session or self._runner.runtime.start()
        return run_check(self._runner, session, check, cases, seconds), session.cpu_seconds
