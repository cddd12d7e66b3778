"""Making a drawn failure minimal: Hypothesis shrinks it against a live worker."""

import contextlib
from time import process_time
from typing import Any

from hypothesis.errors import HypothesisException

from .._errors import GraderFault, InputError
from .._grading.trial import SHALLOW_FRAMES, Failure, Trial
from .._suite import StoredCase, StoredCheck
from .declared import declared_functions
from .drawing import explore, seed_for
from .oracle import Oracle, size_of

MAX_CALLS, MAX_SECONDS = 1_000, 2.0  # For one check, counting both processes.


class _Fails(Exception):
    """Tells Hypothesis that this input is worth shrinking."""


class _OutOfBudget(BaseException):
    """Not an Exception, so that it passes through Hypothesis."""


def shrink(
    trial: Trial, stored: StoredCheck, failure: Failure, seed: int, seconds: float
) -> Failure | None:
    """Return a smaller failure of the same kind, which also fails alone in a fresh worker."""
    assignment, name = trial.judge.assignment, trial.function.name
    outcomes: dict[str, Failure | None] = {}
    try:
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
                raise _OutOfBudget
            try:
                case = oracle.answered(stored.id, StoredCase(args, ""))
            except InputError:
                raise _OutOfBudget from None  # The model cannot say, so neither can we.
            found = trial.first_failure(worker, [case], min(seconds, MAX_SECONDS), SHALLOW_FRAMES)
            if found and found.reply is None:
                raise _OutOfBudget  # The worker is gone.
            deadline -= worker.cpu_seconds
            outcomes[args] = (
                found if found and found.verdict.status == failure.verdict.status else None
            )
        if outcomes[args]:
            raise _Fails

    with (
        trial.runner.fresh() as worker,
        contextlib.suppress(_Fails, _OutOfBudget, HypothesisException, InputError),
    ):
        explore(check, seed_for(stored.id, seed), visit, failure.case.choices)
    failing = (found.case for found in outcomes.values() if found)
    smallest = min((failure.case, *failing), key=lambda case: size_of(case.args))
    return None if smallest is failure.case else trial.replay((), smallest, seconds)
