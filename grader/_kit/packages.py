"""What a public kit may hold of a contest package."""

from msgspec.structs import replace

from grader._model.program import Comparison
from grader._model.suite import StoredCase, StoredFunction


def public_package(function: StoredFunction, *, with_validator: bool) -> StoredFunction:
    """`function` has only its public checks, but its program still tells of the hidden ones."""
    program = function.program
    cases = [case for check in function.checks for case in check.public]
    if program.validators and not with_validator:
        return _without_validator(function)
    used, labels = {case.comparison for case in cases}, {case.label for case in cases}
    comparisons = (how if i in used else Comparison() for i, how in enumerate(program.comparisons))
    outputs = {label: text for label, text in program.outputs.items() if label in labels}
    program = replace(program, comparisons=tuple(comparisons), outputs=outputs)
    return replace(function, program=program)


def _without_validator(function: StoredFunction) -> StoredFunction:
    """A validator often solves the problem. Its arguments and its own answer files go with it."""

    def as_shown(case: StoredCase) -> StoredCase:
        answer = function.program.outputs.get(case.label, case.answer)
        return replace(case, answer=answer, comparison=0)

    # None waits for another, which may stay unjudged.
    checks = (
        replace(check, public=tuple(map(as_shown, check.public)), requires=())
        for check in function.checks
    )
    program = replace(
        function.program,
        validators=(),
        lacks_validator=True,
        comparisons=(Comparison(),),
        outputs={},
    )
    return replace(function, checks=tuple(checks), program=program)
