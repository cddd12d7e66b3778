"""Asking Hypothesis and the model while grading: for a smaller failure, and for further cases."""

import contextlib
from collections.abc import Callable, Sequence
from itertools import chain
from time import process_time
from typing import Any

from hypothesis.errors import HypothesisException

from grader._assignments.limits import limited
from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import FailureContext
from grader._model.suite import StoredCase, StoredCheck
from grader._model.values.size import size_of
from grader._runtime.protocol import Session
from grader._support.errors import GraderFault, InputError

from .answering import Answerer, answerer_for
from .exploring import OutOfBudget, explore, seed_for
from .fresh import declared_check, fresh_cases
from .validation import declared_in_time

MAX_CALLS, MAX_SECONDS = 300, 0.7  # For one check, counting both processes.
_FRESH = 60  # Draws, for a function.
_COST_OF_A_SCRIPT = 3  # In calls. It is slow to draw, and loses its spare steps in another way.
_LONG_SCRIPT = 1_500  # Characters. Dropping steps is quicker than Hypothesis on those.

_drawn: dict[object, list[StoredCase]] = {}  # They are the same for every student.


class _Fails(Exception):
    """Tells Hypothesis that this input is worth shrinking."""


def shrink(runner: CaseRunner, session: Session, context: FailureContext) -> Failure:
    """Return the smallest failure of the same kind that is found within the budget."""
    stored, failure, seconds = context.check, context.failure, min(context.seconds, MAX_SECONDS)
    assignment, answerer = runner.judge.assignment, _answerer(runner)
    outcomes: dict[str, Failure | None] = {}
    check = declared_check(answerer, stored)
    if check.draws is None or (runner.function.has_steps and len(failure.case.args) > _LONG_SCRIPT):
        return failure
    cost = _COST_OF_A_SCRIPT if runner.function.has_steps else 1
    # Where time is counted, only the student's is, and MAX_CALLS bounds our own.
    own_time: Callable[[], float] = (lambda: 0) if runner.runtime.counts else process_time
    deadline = own_time() + MAX_SECONDS / cost

    def visit(given: Any) -> None:
        nonlocal deadline
        if len(outcomes) * cost >= MAX_CALLS or own_time() > deadline:
            raise OutOfBudget
        args = answerer.encoded_args(stored.id, given)
        if args not in outcomes:
            try:
                case = answerer.answered(stored.id, StoredCase(args, ""))
            except InputError:
                raise OutOfBudget from None  # The model cannot say, so neither can we.
            found = runner.first_failure(session, [case], seconds, "search")
            if not session.alive:
                raise OutOfBudget
            outside = answerer.outside_seconds()
            deadline -= session.cpu_seconds + (0 if runner.runtime.counts else outside)
            outcomes[args] = found if found and found.kind == failure.kind else None
        if outcomes[args]:
            raise _Fails

    with (
        contextlib.closing(answerer),
        limited(assignment, "the strategy or the model"),
        contextlib.suppress(_Fails, OutOfBudget, HypothesisException, InputError),
    ):
        explore(check, seed_for(stored.id, context.seed), visit, failure.case.choices)
    failures = failure, *filter(None, outcomes.values())
    return min(reversed(failures), key=lambda found: size_of(found.case.args))


def answered(runner: CaseRunner, args: str) -> StoredCase | None:
    answerer = _answerer(runner)
    with limited(runner.judge.assignment, "the model"):
        return answerer.if_it_can(args)


def drawn_afresh(runner: CaseRunner, checks: Sequence[StoredCheck]) -> list[StoredCase]:
    assignment, function = runner.judge.assignment, runner.function
    sources = {check.strategy: check for check in checks if check.strategy}.values()
    key = assignment.folder, function.name, *((check.id, check.cases) for check in sources)
    if key not in _drawn:
        answerer = _answerer(runner)
        count = _FRESH // (len(sources) * (_COST_OF_A_SCRIPT if function.has_steps else 1)) + 1
        with limited(assignment, "the strategy or the model"):
            drawn = [fresh_cases(answerer, check, count) for check in sources]
        _drawn[key] = sorted(chain(*drawn), key=lambda case: size_of(case.args))
    return _drawn[key]


def _answerer(runner: CaseRunner) -> Answerer:
    assignment = runner.judge.assignment
    try:
        return answerer_for(assignment, declared_in_time(assignment)[runner.function.name])
    except (InputError, KeyError) as error:
        raise GraderFault(f"checks.py no longer declares it ({error})") from None
