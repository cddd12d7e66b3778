"""Running the checks of one function, always together and in one order."""

from collections.abc import Sequence

from msgspec.structs import replace

from .._errors import GraderFault
from .._result import CheckResult, Frame, Status
from .._submission import Ungradable
from .._suite import StoredCase, StoredCheck, StoredFunction
from .._worker.messages import Finding
from .._worker.worker import Worker
from . import breaches
from .explain import Explainer
from .missing import why_missing
from .trial import Failure, Setback, Trial

GRADER_ERROR = "the grader failed here, which is not your fault; tell your instructor"
_CLOSE = 0.25  # CPU time moves by about this share from run to run.
_TRIES = 3


def verdict_on(
    function: StoredFunction, check: StoredCheck, status: Status, message: str = ""
) -> CheckResult:
    """Start a result. Its points are filled in later, from the verdicts of all checks."""
    return CheckResult(
        check.id, function.name, check.title, check.kind, status, 0, 0, message, hidden=check.hidden
    )


def _first_fix(result: CheckResult) -> str:
    if result.status == "grader_error":
        return f'"{result.title}" could not be graded'
    return f'first fix "{result.title}"'


class _Breach(Exception):
    """A call used something forbidden."""

    def __init__(self, found: Finding) -> None:
        self.found = found


class FunctionRun:
    """One worker serves until a check fails, or until hidden checks begin or end."""

    def __init__(
        self, trial: Trial, seeds: tuple[int, ...], flags: list[str], *, shrink: bool
    ) -> None:
        self._trial, self._seeds, self._flags = trial, seeds, flags
        self._explainer = Explainer(trial, flags, shrink=shrink)
        self._lookup = lookup = trial.runner.loaded.functions[trial.function.name]
        self._location = trial.runner.frame(lookup.place) if lookup.place else None
        self._worker: Worker | None = None
        self._history: list[StoredCase] = []

    def results(self) -> list[CheckResult]:
        function, runner = self._trial.function, self._trial.runner
        if not self._lookup.found or self._lookup.parameters is not None:
            message, diagnosis = why_missing(self._trial, self._lookup, self._flags)
            missing = (verdict_on(function, check, "missing", message) for check in function.checks)
            return [replace(each, diagnosis=diagnosis, location=self._location) for each in missing]
        if found := runner.survey.breaches.get(function.name):
            return self._forfeited(*breaches.breach(runner, found))
        results: list[CheckResult] = []
        try:
            for check in sorted(function.checks, key=lambda c: (c.kind == "efficiency", c.hidden)):
                if results and results[-1].hidden != check.hidden:
                    self._retire()
                results.append(self._skipped(check, results) or self._attempt(check))
        except _Breach as breach:
            if check.hidden:  # The line that it reached could tell of the input.
                return self._forfeited(f"uses {breach.found[2]}, which this assignment forbids")
            return self._forfeited(*breaches.breach(runner, [breach.found]))
        finally:
            self._retire()
        self._flags += breaches.flags(runner, function.name)
        # A function may prove wrong only on a large input, after passing a check of speed.
        if faulty := [r for r in results if r.status in ("wrong", "error")]:
            unearned = {"status": "skipped", "message": _first_fix(faulty[0]), "cpu_seconds": None}
            results = [
                replace(r, **unearned) if (r.kind, r.status) == ("efficiency", "passed") else r
                for r in results
            ]
        if any(r.status != "passed" for r in results) and (line := runner.relied_on(function.name)):
            self._flags.append(
                f"{function.name} failed, and uses data that a skipped line sets: {line}"
            )
        return results

    def _forfeited(self, message: str, location: Frame | None = None) -> list[CheckResult]:
        function = self._trial.function
        lost = (verdict_on(function, check, "error", message) for check in function.checks)
        return [replace(each, location=location) for each in lost]

    def _skipped(self, check: StoredCheck, earlier: list[CheckResult]) -> CheckResult | None:
        for result in earlier:
            unproven = check.kind == "efficiency" and result.status != "passed"
            if unproven or result.status in ("timeout", "memory"):
                return verdict_on(self._trial.function, check, "skipped", _first_fix(result))
        return None

    def _attempt(self, check: StoredCheck) -> CheckResult:
        function = self._trial.function
        try:
            return self._run(check)
        except Ungradable as error:  # It loaded before, so what it does on import varies.
            result = verdict_on(function, check, error.status, str(error))
        except GraderFault as fault:
            self._flags.append(f"{check.id} could not be graded: {fault}")
            result = verdict_on(function, check, "grader_error", GRADER_ERROR)
        self._retire()
        return result

    def _run(self, check: StoredCheck) -> CheckResult:
        trial = self._trial
        seconds = check.seconds or trial.runner.limits.seconds
        self._worker = self._worker or trial.runner.fresh()
        limit, spent = round(seconds * self._worker.pace, 4), 0.0
        result = replace(
            verdict_on(trial.function, check, "passed"), location=self._location, cpu_limit=limit
        )
        for seed, cases in zip(self._seeds, (check.public, check.fresh), strict=False):
            if cases and (failure := self._first_failure(check, cases, seconds)):
                if failure.reply and failure.reply.aside.forbidden:
                    raise _Breach(failure.reply.aside.forbidden)
                status = failure.verdict.status
                history = [*self._history, *cases[: failure.position]]
                self._retire()
                result = replace(
                    result, status=status, cpu_seconds=limit if status == "timeout" else None
                )
                return self._explainer.explain(
                    result, Setback(check, failure, history, seed, seconds)
                )
            self._history += cases
            spent = max(spent, self._worker.cpu_seconds) if cases else spent
        return replace(result, cpu_seconds=round(spent, 4))

    def _first_failure(
        self, check: StoredCheck, cases: Sequence[StoredCase], seconds: float
    ) -> Failure | None:
        """Run a little past the limit, to tell a close call from a clear one, and try it again."""
        assert self._worker
        failure = self._trial.first_failure(self._worker, cases, seconds * (1 + _CLOSE))
        share = self._worker.cpu_seconds / (seconds * self._worker.pace)
        if failure or share < 1 - _CLOSE:
            return failure
        tries = 1
        while tries < _TRIES and (failure.verdict.status == "timeout" if failure else share > 1):
            self._retire()
            self._worker, tries = self._trial.runner.fresh(), tries + 1
            if not (failure := self._trial.first_failure(self._worker, cases, seconds)):
                break
        self._flags.append(
            f"{check.id} was a close call: it took {share:.0%} of its time limit, and "
            f"{'failed' if failure else 'passed'} on try {tries} of {_TRIES}"
        )
        return failure

    def _retire(self) -> None:
        worker, self._worker, self._history = self._worker, None, []
        if worker:
            worker.close()
