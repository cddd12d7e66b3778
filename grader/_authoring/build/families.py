"""What explains an efficiency check: advice, a small input, and the model's steps by size."""

from collections.abc import Sequence, Sized
from contextlib import AbstractContextManager
from random import Random

from msgspec.structs import replace

from grader._assignments.limits import Watchdog
from grader._authoring.answering import Answerer, refuse
from grader._authoring.authoring import authoring_for
from grader._authoring.catalogue import runner_of
from grader._authoring.declarations import Efficiency
from grader._feedback.lines import finder_for
from grader._grading.cases import CaseRunner
from grader._model.suite import StoredCase, StoredCheck, StoredTask
from grader._model.values.codec import decode
from grader._support.errors import GraderFault, InputError, where_raised


def with_families(answerer: Answerer, function: StoredTask, watchdog: Watchdog) -> StoredTask:
    checks = list(function.checks)
    for index, declared in enumerate(answerer.function.checks):
        if not isinstance(declared, Efficiency):
            continue
        check = replace(checks[index], advice=" ".join(declared.advice.split()))
        watchdog.start(f"{check.id}: its family of inputs")
        if declared.dead_end:
            given, judge = declared.dead_end
            case = _answered(answerer, check, given, watchdog)
            check = replace(check, dead_end=(case, judge.__name__))
            _verify_dead_end(answerer, function, check)
        if declared.family:
            check = _with_family(answerer, function, declared, check, watchdog)
        checks[index] = check
    return replace(function, checks=tuple(checks))


def _with_family(
    answerer: Answerer,
    function: StoredTask,
    declared: Efficiency,
    check: StoredCheck,
    watchdog: Watchdog,
) -> StoredCheck:
    assignment, sizes = answerer.assignment, tuple(declared.sizes)
    if (
        len(sizes) < 3
        or not all(type(n) is int and n > 0 for n in sizes)
        or [*sizes] != sorted({*sizes})
    ):
        refuse(assignment, check.id, "sizes must be three or more whole numbers above 0, ascending")
    assert declared.family
    try:
        inputs = [declared.family(size, Random(size)) for size in sizes]
    except Exception as error:
        place = where_raised(error, assignment.folder)
        raise InputError(
            f"{place}, in the family of {check.id}; it takes a size and a Random"
        ) from None
    # A script may lose steps.
    family = tuple(StoredCase(_answered(answerer, check, i, watchdog).args, "") for i in inputs)
    with _model(answerer, function) as runner:
        steps = finder_for(runner).steps(family)
    if len(steps) < 3:
        refuse(
            assignment,
            check.id,
            "the model fails or takes too many steps on its family; try smaller sizes",
        )
    size_is = declared.size_is or _size_in(answerer, sizes, family)
    return replace(check, family=family, sizes=sizes, model_steps=steps, size_is=size_is)


def _model(answerer: Answerer, function: StoredTask) -> AbstractContextManager[CaseRunner]:
    authoring = authoring_for(answerer.assignment, function.kind)
    model = authoring.submission(authoring.model(function, [function.name]))
    return runner_of(answerer.assignment, model, function)


def _verify_dead_end(answerer: Answerer, function: StoredTask, check: StoredCheck) -> None:
    try:
        with _model(answerer, function) as runner:
            found = finder_for(runner).dead_end(check)
    except GraderFault as fault:
        problem = f"its judge of dead ends fails ({fault}); it takes a case and a value"
        refuse(answerer.assignment, check.id, problem)
    if found:
        problem = f"the model goes past its own dead end ({found.text}); refuse fewer values"
        refuse(answerer.assignment, check.id, problem)


def _answered(
    answerer: Answerer, check: StoredCheck, given: object, watchdog: Watchdog
) -> StoredCase:
    args = answerer.encoded_args(check.id, given)
    with answerer.timed(watchdog, check.id, args):
        return answerer.answered(check.id, StoredCase(args, ""))


def _size_in(answerer: Answerer, sizes: tuple[int, ...], family: Sequence[StoredCase]) -> str:
    """Find the argument whose value or length is each size."""
    columns = zip(*(decode(case.args, answerer.given) for case in family), strict=True)
    for name, values in zip(answerer.parameters, columns, strict=True):
        if values == sizes:
            return f"`{name}`"
        if tuple(len(each) for each in values if isinstance(each, Sized)) == sizes:
            return f"`len({name})`"
    return ""
