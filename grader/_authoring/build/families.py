"""An efficiency check's inputs by size, and the steps that the model takes on them."""

from random import Random

from msgspec.structs import replace

from grader._assignments.limits import Watchdog
from grader._authoring.answering import Answerer, refuse
from grader._authoring.authoring import authoring_for
from grader._authoring.catalogue import runner_of
from grader._authoring.declarations import Efficiency
from grader._feedback.lines import finder_for
from grader._model.suite import StoredCase, StoredCheck, StoredTask
from grader._support.errors import InputError, where_raised


def with_families(answerer: Answerer, function: StoredTask, watchdog: Watchdog) -> StoredTask:
    checks = list(function.checks)
    for index, declared in enumerate(answerer.function.checks):
        if isinstance(declared, Efficiency) and declared.family:
            watchdog.start(f"{checks[index].id}: its family of inputs")
            checks[index] = _with_family(answerer, function, declared, checks[index], watchdog)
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

    def as_answered(given: object) -> StoredCase:
        """A script may lose steps."""
        args = answerer.encoded_args(check.id, given)
        with answerer.timed(watchdog, check.id, args):
            return StoredCase(answerer.answered(check.id, StoredCase(args, "")).args, "")

    family = tuple(map(as_answered, inputs))
    authoring = authoring_for(assignment, function.kind)
    model = authoring.submission(authoring.model(function, [function.name]))
    with runner_of(assignment, model, function) as runner:
        steps = finder_for(runner).steps(family)
    if len(steps) < 3:
        refuse(
            assignment,
            check.id,
            "the model fails or takes too many steps on its family; try smaller sizes",
        )
    return replace(check, family=family, sizes=sizes, model_steps=steps)
