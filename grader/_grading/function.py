"""Running the checks of one function, always together and in one order."""

from msgspec.structs import replace

from .._errors import GraderFault
from .._result import CheckResult, Status
from .._submission import Ungradable
from .._suite import StoredCase, StoredCheck, StoredFunction
from .._worker.worker import Worker
from . import breaches
from .explain import Explainer
from .missing import why_missing
from .trial import Setback, Trial

GRADER_ERROR = "the grader failed here, which is not your fault; tell your instructor"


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
        if breach := breaches.breach(runner, function.name):
            wrong = (verdict_on(function, check, "wrong", breach[0]) for check in function.checks)
            return [replace(each, location=breach[1]) for each in wrong]
        self._flags += breaches.flags(runner, function.name)
        results: list[CheckResult] = []
        try:
            for check in sorted(function.checks, key=lambda c: (c.kind == "efficiency", c.hidden)):
                if results and results[-1].hidden != check.hidden:
                    self._retire()
                results.append(self._skipped(check, results) or self._attempt(check))
        finally:
            self._retire()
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
        worker = self._worker = self._worker or trial.runner.fresh()
        limit, spent = round(seconds * worker.pace, 3), 0.0
        result = replace(
            verdict_on(trial.function, check, "passed"), location=self._location, cpu_limit=limit
        )
        for seed, cases in zip(self._seeds, (check.public, check.fresh), strict=False):
            if cases and (failure := trial.first_failure(worker, cases, seconds)):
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
            spent = max(spent, worker.cpu_seconds) if cases else spent
        return replace(result, cpu_seconds=round(spent, 4))

    def _retire(self) -> None:
        worker, self._worker, self._history = self._worker, None, []
        if worker:
            worker.close()
