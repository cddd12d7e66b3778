"""From a failed case to feedback. Nothing here changes a score."""

from collections.abc import Sequence

from msgspec.structs import replace

from .._errors import GraderFault, describe
from .._result import CheckResult, Diagnosis, Status
from .._suite import StoredCase
from .counterexample import counterexample, figure
from .diagnosis import KEPT_STATE, diagnose
from .kept_state import culprits
from .smallest import smallest_form
from .trial import Failure, Setback, Trial


class Explainer:
    """Explains the failed checks of one function, and collects what the instructor should know."""

    def __init__(self, trial: Trial, flags: list[str], *, shrink: bool) -> None:
        self._trial, self._flags, self._shrinks = trial, flags, shrink
        self._diagnoses: list[Diagnosis | None] = []  # The probes run at most once.
        # Checks that draw from one strategy have one minimum, for each kind of failure.
        self._minimal: dict[tuple[str, Status], Failure] = {}

    def explain(self, result: CheckResult, setback: Setback) -> CheckResult:
        try:
            return self._explained(result, setback)
        except Exception as error:
            self._flags.append(f"{result.id} failed, but could not be explained: {_cause(error)}")
            example = counterexample(self._trial, setback.failure, ())
            return replace(result, message=setback.failure.verdict.message, counterexample=example)

    def _explained(self, result: CheckResult, setback: Setback) -> CheckResult:
        trial, failure = self._trial, setback.failure
        earlier: Sequence[StoredCase] = ()
        if failure.verdict.status in ("timeout", "memory"):
            message, diagnosis = self._out_of_bounds(setback), None
        elif alone := self._smallest_alone(setback):
            failure = alone
            if line := self._spoiling_demo(failure, setback.seconds):
                diagnosis = KEPT_STATE
                message = (
                    "state is kept between calls: this call is right on its own, but after the "
                    f"file's own calls, from {line}, it is not ({self._message(failure)})"
                )
            else:
                message, diagnosis = self._message(failure), self._diagnosis(failure)
        elif found := culprits(trial, setback.history, failure.case, setback.seconds):
            earlier, diagnosis = found, KEPT_STATE
            failure = trial.replay(earlier, failure.case, setback.seconds) or failure
            calls = "an earlier call" if len(earlier) == 1 else f"{len(earlier):,} earlier calls"
            message = (
                f"state is kept between calls: this call is right on its own, but after {calls} "
                f"it is not ({self._message(failure)})"
            )
        else:
            message, diagnosis = f"{self._message(failure)}, but not on every run", None
            self._flags.append(f"{result.id} failed, but passed when the same calls were replayed")
        if failure.doubtful or (failure.reply and (r := failure.reply.raised) and r.barrier):
            self._flags.append(f"{result.id} {message}; that may not be the student's doing")
        example = counterexample(trial, failure, earlier)
        try:
            example = replace(example, figure=figure(trial.judge, failure))
        except GraderFault as fault:
            self._flags.append(f"the figure for {result.id} could not be drawn: {fault}")
        return replace(
            result,
            message=message + (f" (on {failure.case.label})" if failure.case.label else ""),
            counterexample=example,
            diagnosis=diagnosis,
            location=example.traceback[-1] if example.traceback else result.location,
        )

    def _smallest_alone(self, setback: Setback) -> Failure | None:
        """Return the smallest form of the failure, unless it is none in a fresh worker."""
        check, failure = setback.check, setback.failure
        # A check's first case is no larger than the simplest thing that Hypothesis can draw.
        is_smallest = failure.case.swept or failure.case in check.public[:1]
        if is_smallest or not (self._shrinks and check.strategy):
            if not setback.history:
                return failure
            return self._trial.replay((), failure.case, setback.seconds)
        key = check.strategy, failure.verdict.status
        if key not in self._minimal and (found := smallest_form(self._trial, setback, self._flags)):
            self._minimal[key] = found
        return self._minimal.get(key)

    def _spoiling_demo(self, failure: Failure, seconds: float) -> str:
        """Say where the file's top-level calls begin, if the case passes without them."""
        runner = self._trial.runner
        if not (worker := runner.without_demos()):
            return ""
        with worker:
            if self._trial.first_failure(worker, [failure.case], seconds):
                return ""
        file, _, line = runner.loaded.demos[0]
        return runner.where(file, line)

    def _diagnosis(self, failure: Failure) -> Diagnosis | None:
        if not self._diagnoses:
            try:
                self._diagnoses.append(diagnose(self._trial, failure))
            except GraderFault as fault:
                self._diagnoses.append(None)
                self._flags.append(f"{self._trial.function.name} could not get a hint: {fault}")
        return self._diagnoses[0]

    def _message(self, failure: Failure) -> str:
        raised = failure.reply.raised if failure.reply else None
        missed = raised.name if raised and {"NameError", "AttributeError"} & {*raised.types} else ""
        if raised and "NotImplementedError" in raised.types:
            missed = self._trial.function.name
        if missed and (origin := self._trial.runner.origin_of(missed)):
            self._flags.append(f"{self._trial.function.name} failed because {origin}")
            return f"{failure.verdict.message}; {origin}"
        return failure.verdict.message

    def _out_of_bounds(self, setback: Setback) -> str:
        failure = setback.failure
        if failure.verdict.status == "memory" or not failure.position:
            return f"{failure.verdict.message} on this call"
        others = "one other" if failure.position == 1 else f"{failure.position:,} others"
        return f"{failure.verdict.message} on this call, after answering {others}"


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, GraderFault) else describe(error)
