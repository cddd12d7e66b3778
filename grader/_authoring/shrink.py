"""Making a drawn failure minimal: Hypothesis shrinks it against a live worker."""

import contextlib
from time import process_time
from typing import Any

from hypothesis.errors import HypothesisException

from .._errors import GraderFault, InputError
from .._grading.trial import SHALLOW_FRAMES, Failure, Setback, Trial
from .._limited import STEP_SECONDS, limited
from .._suite import StoredCase
from .._values.size import size_of
from .._worker.worker import Worker
from .declared import declared_functions
from .drawing import OutOfBudget, explore, seed_for
from .oracle import Oracle

MAX_CALLS, MAX_SECONDS = 1_000, 2.0  # For one check, counting both processes.


class _Fails(Exception):
    """Tells Hypothesis that this input is worth shrinking."""


def shrink(trial: Trial, worker: Worker, setback: Setback) -> Failure:
    """Return the smallest failure of the same kind that is found within the budget."""
    stored, failure, seconds = setback.check, setback.failure, min(setback.seconds, MAX_SECONDS)
    assignment, name = trial.judge.assignment, trial.function.name
    outcomes: dict[str, Failure | None] = {}
    try:
        with limited(assignment, "importing checks.py", STEP_SECONDS):
            function = declared_functions(assignment)[name]
        check = next(check for check in function.checks if f"{name}.{check.name}" == stored.id)
    except (InputError, KeyError, StopIteration) as error:
        raise GraderFault(f"checks.py no longer declares it ({error})") from None
    oracle = Oracle(assignment, function, trial.function.parameters)
    deadline = process_time() + MAX_SECONDS

    def visit(given: Any) -> None:
        nonlocal deadline
        args = oracle.encoded_args(stored.id, given)
        if args not in outcomes:
            if len(outcomes) >= MAX_CALLS or process_time() > deadline:
                raise OutOfBudget
            try:
                case = oracle.answered(stored.id, StoredCase(args, ""))
            except InputError:
                raise OutOfBudget from None  # The model cannot say, so neither can we.
            found = trial.first_failure(worker, [case], seconds, SHALLOW_FRAMES)
            if not worker.alive:
                raise OutOfBudget
            deadline -= worker.cpu_seconds
            outcomes[args] = (
                found if found and found.verdict.status == failure.verdict.status else None
            )
        if outcomes[args]:
            raise _Fails

    with (
        limited(assignment, "the strategy or the model"),
        contextlib.suppress(_Fails, OutOfBudget, HypothesisException, InputError),
    ):
        explore(check, seed_for(stored.id, setback.seed), visit, failure.case.choices)
    failures = failure, *filter(None, outcomes.values())
    return min(failures, key=lambda found: size_of(found.case.args))
