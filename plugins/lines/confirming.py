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
_LEAST_CASES = 3  # With fewer, some edit fits them by chance.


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

    def refuted(
        self, repair: Repair, checks: Sequence[StoredCheck], shown: StoredCase, *, for_credit: bool
    ) -> Refuted | None:
        """Try it on `checks`: wholly if it is `for_credit`, and otherwise for a short time."""
        if for_credit and (miss := self.first_miss(repair)) and miss.check in checks:
            found = miss.evidence
            return Refuted(found.failure.case if isinstance(found, FailureContext) else None)
        try:
            with self._loaded(repair) as runtime:
                own, judge = CaseRunner(runtime, self._runner.judge), self._runner.judge
                plain = replace(checks[0], kind="correctness", runs=0)
                if not for_credit and (case := _first_failing(own, _stored(checks))):
                    return Refuted(case)
                if case := _first_failing(
                    own, [(plain, each) for each in ([shown], *self._unseen)]
                ):
                    return Refuted(case)
                # An edit to another graded function must leave that one right too.
                for other in (f for f in runtime.functions if f.name == repair.edit.function):
                    built = self._private.with_cases(other) if self._private else other
                    runner = CaseRunner(runtime, judge_for(judge.assignment, built))
                    if _first_failing(runner, _stored([*filter(is_seen, built.checks)])):
                        return Refuted()
        except Ungradable:
            return Refuted()
        return None

    def has_enough_cases(self, checks: Sequence[StoredCheck]) -> bool:
        stored = {case.args for _, cases in _stored(checks) for case in cases}
        return len(stored) >= _LEAST_CASES or any(c.runs for c in checks) or any(self._unseen)

    def passes(self, repair: Repair, case: StoredCase, seconds: float) -> bool:
        with suppress(Ungradable), self._loaded(repair) as runtime:
            return not CaseRunner(runtime, self._runner.judge).replay((), case, seconds)
        return False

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
        tiny = (function.tiny_cases.get(name, ()) for name in {c.strategy: c for c in checks})
        fresh = self._private.fresh_cases(self._runner, checks) if self._private else ()
        return [*tiny, fresh]


def _stored(checks: Sequence[StoredCheck]) -> list[tuple[StoredCheck, Sequence[StoredCase]]]:
    return [(check, cases) for check in checks for cases in (check.public, check.fresh)]


def _first_failing(
    runner: CaseRunner, rounds: Sequence[tuple[StoredCheck, Sequence[StoredCase]]]
) -> StoredCase | None:
    """A round that is still right when its share of the time ends counts as passed."""
    rounds = [(check, cases) for check, cases in rounds if cases]
    session, usual = runner.runtime.start(), runner.judge.assignment.settings.limits.seconds
    try:
        for check, cases in rounds:
            session = session if session.alive else runner.runtime.start()
            seconds = (check.seconds or usual) if check.runs else _SECONDS / len(rounds)
            failure = run_check(runner, session, check, cases, seconds).failure
            if failure and (
                failure.verdict.status != "timeout" or _never_ends(runner, failure.case)
            ):
                return failure.case
    finally:
        session.close()
    return None


def _never_ends(runner: CaseRunner, case: StoredCase) -> bool:
    trace = studied(runner, case, {"trace": TRACED // 4, "watch": False}).trace
    return not trace or any(fact[0] in ENDLESS for fact in trace.facts)
