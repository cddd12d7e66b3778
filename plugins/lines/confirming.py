"""Loading a repaired file afresh, to see that it is right: on stored inputs, and on new ones."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, suppress
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from grader.provisional.explainers import (
    FailureContext,
    Outcome,
    PrivatePart,
    PythonRuntime,
    outcomes,
    run_check,
)
from grader.provisional.kinds import (
    CaseRunner,
    StoredCase,
    StoredCheck,
    Ungradable,
    judge_for,
)

from .facts import ENDLESS
from .studies import studied
from .trials import TRACED, Repair

_SECONDS = 0.4  # For all the checks of a function together. Their cases come smallest first.
_TRACE, _MOST_SLOWING = {"trace": TRACED}, 20
_LEAST_CASES = 3  # With fewer, some edit fits them by chance.


Rounds = Sequence[tuple[StoredCheck, Sequence[StoredCase]]]


class Refuted(NamedTuple):
    case: StoredCase | None = None  # Of the function that is being repaired.


def is_seen(check: StoredCheck) -> bool:
    return check.kind == "correctness" and not check.hidden


class Confirmer:
    """Serves one function."""

    def __init__(self, runner: CaseRunner, private: PrivatePart | None) -> None:
        assert isinstance(runner.runtime, PythonRuntime)
        self._runner, self._runtime, self._private = runner, runner.runtime, private
        self._misses: dict[Repair, Outcome | None] = {}
        self._passes: dict[tuple[Repair, StoredCase, float], bool] = {}

    def refuted(
        self, repair: Repair, checks: Sequence[StoredCheck], shown: StoredCase, *, for_credit: bool
    ) -> Refuted | None:
        """Try it on `checks`: wholly if it is `for_credit`, and otherwise for a short time."""
        if for_credit and (miss := self.first_miss(repair)) and miss.check in checks:
            found = miss.evidence
            return Refuted(found.failure.case if isinstance(found, FailureContext) else None)
        try:
            with self._loaded(repair) as runtime:
                plain, judge = replace(checks[0], kind="correctness", runs=0), self._runner.judge
                unseen = [(plain, cases) for cases in ([shown], *self._unseen)]
                for rounds in (() if for_credit else _stored(checks)), unseen:
                    if case := _first_failing(CaseRunner(runtime, judge), rounds, self._runner):
                        return Refuted(case)
                # An edit to another graded function must leave that one right too.
                for other in (f for f in runtime.functions if f.name == repair.edit.function):
                    built = self._private.with_cases(other) if self._private else other
                    its = judge_for(judge.assignment, built)
                    runners = CaseRunner(runtime, its), CaseRunner(self._runtime, its)
                    rounds = _stored([*filter(is_seen, built.checks)])
                    if _first_failing(runners[0], rounds, runners[1]):
                        return Refuted()
        except Ungradable:
            return Refuted()
        return None

    def has_enough_cases(self, checks: Sequence[StoredCheck]) -> bool:
        stored = {case.args for _, cases in _stored(checks) for case in cases}
        return len(stored) >= _LEAST_CASES or any(c.runs for c in checks) or any(self._unseen)

    def passes(self, repair: Repair, case: StoredCase, seconds: float) -> bool:
        if (key := (repair, case, seconds)) not in self._passes:  # Checks often show one case.
            self._passes[key] = False
            with suppress(Ungradable), self._loaded(repair) as runtime:
                runner = CaseRunner(runtime, self._runner.judge)
                self._passes[key] = not runner.replay((), case, seconds)
        return self._passes[key]

    def first_miss(self, repair: Repair) -> Outcome | None:
        """Grade it in the usual way, as far as the first check that it does not pass."""
        if repair not in self._misses:
            try:
                with (
                    self._loaded(repair) as runtime,
                    closing(outcomes(CaseRunner(runtime, self._runner.judge), (0, 1))) as verdicts,
                ):
                    self._misses[repair] = next((v for v in verdicts if v.status != "passed"), None)
            except Ungradable:
                self._misses[repair] = Outcome(self._runner.function.checks[0], "error")
        return self._misses[repair]

    def _loaded(self, repair: Repair) -> AbstractContextManager[PythonRuntime]:
        return closing(self._runtime.with_source(repair.edit.file, repair.source, repair.edit.line))

    @cached_property
    def _unseen(self) -> list[Sequence[StoredCase]]:
        """Cases that no check holds, and so that no edit was chosen for."""
        function = self._runner.function
        checks = [check for check in function.checks if is_seen(check) and not check.runs]
        strategies = dict.fromkeys(check.strategy for check in checks)
        tiny = (function.tiny_cases.get(name, ()) for name in strategies)
        fresh = self._private.fresh_cases(self._runner, checks) if self._private else ()
        return [*tiny, fresh]


def _stored(checks: Sequence[StoredCheck]) -> Rounds:
    return [(check, cases) for check in checks for cases in (check.public, check.fresh)]


def _first_failing(runner: CaseRunner, rounds: Rounds, unedited: CaseRunner) -> StoredCase | None:
    """A round that is still right when its time ends is passed, if the code was slow before."""
    if not (rounds := [(check, cases) for check, cases in rounds if cases]):
        return None
    session = runner.runtime.start()
    try:
        for check, cases in rounds:
            session = session if session.alive else runner.runtime.start()
            seconds = runner.seconds_for(check) if check.runs else _SECONDS / len(rounds)
            if not (failure := run_check(runner, session, check, cases, seconds).failure):
                continue
            is_late = failure.verdict.status == "timeout" and not check.runs
            if not is_late or _is_spoilt(runner, unedited, failure.case):
                return failure.case
    finally:
        session.close()
    return None


def _is_spoilt(runner: CaseRunner, unedited: CaseRunner, case: StoredCase) -> bool:
    """Say whether a case now never ends, or takes far more steps than it did."""
    before, after = (studied(each, case, _TRACE).trace for each in (unedited, runner))
    if not (before and after) or any(fact[0] in ENDLESS for fact in after.facts):
        return True
    return after.steps > TRACED and before.steps < TRACED // _MOST_SLOWING
