"""Finding the smallest form of a failure: among stored miniatures, then with Hypothesis."""

from bisect import bisect_right

from .._errors import GraderFault
from .._values.size import size_of
from .._worker.worker import Worker
from .fingerprints import PROBE_SECONDS
from .trial import SHALLOW_FRAMES, Failure, Setback, Trial

_BATCH = 64  # A batch runs to its end, so that the worker can go on.


def smallest_form(trial: Trial, setback: Setback, flags: list[str]) -> Failure | None:
    """Return a failure of the same kind that needs no earlier call, if this one needs none."""
    with trial.runner.fresh() as worker:
        alone = trial.first_failure(worker, [setback.failure.case], setback.seconds)
        if not alone or not worker.alive:
            return alone
        small = _first_miniature(trial, worker, setback, alone) or alone
        if worker.alive and not small.case.swept and trial.judge.assignment.has_private_part:
            from .._authoring.shrink import shrink

            try:
                small = shrink(trial, worker, setback._replace(failure=small))
            except GraderFault as fault:
                flags.append(f"the failure of {setback.check.id} could not be shrunk: {fault}")
    if small is alone:
        return alone
    return trial.replay((), small.case, setback.seconds) or alone


def _first_miniature(
    trial: Trial, worker: Worker, setback: Setback, failure: Failure
) -> Failure | None:
    cases = trial.function.miniatures.get(setback.check.strategy, ())
    smaller = bisect_right(cases, size_of(failure.case.args), key=lambda case: size_of(case.args))
    for start in range(0, smaller, _BATCH):
        batch = cases[start : min(start + _BATCH, smaller)]
        for found in list(trial.failures(worker, batch, PROBE_SECONDS, SHALLOW_FRAMES)):
            if found.reply and found.verdict.status == failure.verdict.status:
                return found
        if not worker.alive:
            break
    return None
