"""Tiny inputs for the functions that have no sweep, made from their checks' strategies."""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from time import process_time
from typing import Any

from hypothesis.errors import HypothesisException
from msgspec.structs import replace

from grader._authoring.answering import Answerer, Progress
from grader._authoring.declarations import Check
from grader._authoring.exploring import OutOfBudget, explore
from grader._authoring.hypothesis_internals import current_choices
from grader._model.suite import StoredCase, StoredFunction
from grader._model.values.size import size_of

from .backends import SAMPLE, SWEEP

_DRAWS = {SWEEP: 1_000, SAMPLE: 400}  # Shared among an assignment's strategies.
_MAX_CHARACTERS = 500
_MAX_SECONDS = 5  # For a strategy whose simplest values are large, or slow to answer.


def with_tiny_cases(
    answerers: Sequence[Answerer], functions: Sequence[StoredFunction], doing: Progress
) -> Iterator[StoredFunction]:
    wanting = list(map(_wanting, answerers, functions))
    shares = sum(map(len, wanting))
    for answerer, function, checks in zip(answerers, functions, wanting, strict=True):
        tiny_cases = {}
        for check in checks:
            doing(f"{function.name}.{check.name}: drawing tiny inputs, or the model on them,")
            tiny_cases[check.name] = _tiny_cases(answerer, check, shares)
        yield replace(function, tiny_cases=tiny_cases)


def _wanting(answerer: Answerer, function: StoredFunction) -> list[Check]:
    """List one correctness check for each strategy, unless a sweep has the tiny inputs."""
    if any(case.swept for check in function.checks for case in check.public):
        return []
    pairs = zip(answerer.function.checks, function.checks, strict=True)
    return [c for c, stored in pairs if (stored.strategy, stored.kind) == (c.name, "correctness")]


def _tiny_cases(answerer: Answerer, check: Check, shares: int) -> tuple[StoredCase, ...]:
    """Return distinct answered cases, smallest first."""
    key = f"{answerer.function.model.__name__}.{check.name}"
    cases: dict[str, StoredCase] = {}
    deadline = process_time() + _MAX_SECONDS

    def visit(swept: bool, given: Any) -> None:
        if process_time() > deadline:
            raise OutOfBudget
        args = answerer.encoded_args(key, given)
        if args not in cases and len(args) <= _MAX_CHARACTERS:
            case = StoredCase(args, "", swept, choices=b"" if swept else current_choices())
            cases[args] = answerer.answered(key, case)

    for backend, count in _DRAWS.items():
        share = dataclasses.replace(check, count=max(1, count // shares))
        with suppress(OutOfBudget, HypothesisException):  # A filter may refuse all that is small.
            explore(share, 0, partial(visit, backend == SWEEP), backend=backend)
    return tuple(sorted(cases.values(), key=lambda case: size_of(case.args)))
