"""Tiny inputs for the functions that have no sweep, made from their checks' strategies."""

import dataclasses
from contextlib import suppress
from functools import partial
from time import process_time
from typing import Any

from hypothesis.errors import HypothesisException
from msgspec.structs import replace

from grader._assignments.limits import Watchdog
from grader._authoring.answering import Answerer
from grader._authoring.declarations import Check, Declaration
from grader._authoring.exploring import OutOfBudget, explore
from grader._authoring.hypothesis_internals import current_choices
from grader._model.suite import StoredCase, StoredCheck, StoredTask
from grader._model.values.size import size_of

from .backends import SAMPLE, SWEEP

_DRAWS = {SWEEP: 1_000, SAMPLE: 400}  # Shared among an assignment's strategies.
_COST_OF_A_RUN = 8  # A model that takes a process for each gets this many times fewer.
_MAX_CHARACTERS = 500
_MAX_SECONDS = 5  # For a strategy whose simplest values are large, or slow to answer.


def with_tiny_cases(
    answerer: Answerer, function: StoredTask, shares: int, watchdog: Watchdog
) -> StoredTask:
    """`shares` counts the strategies that want tiny cases, in the whole assignment."""
    tiny_cases = {}
    for check in wanting_tiny_cases(answerer.function, function):
        watchdog.start(f"{function.name}.{check.name}: drawing tiny inputs")
        if function.has_steps:
            stored = next(c for c in function.checks if c.id == f"{function.name}.{check.name}")
            cases = _from_steps(answerer, stored, shares, watchdog)
        else:
            cost = _COST_OF_A_RUN if answerer.runs_outside else 1
            cases = _drawn(answerer, check, shares * cost, watchdog)
        tiny_cases[check.name] = tuple(sorted(cases.values(), key=lambda c: size_of(c.args)))
    return replace(function, tiny_cases=tiny_cases)


def wanting_tiny_cases(declared: Declaration, function: StoredTask) -> list[Check]:
    """List one correctness check for each strategy, unless a sweep has the tiny inputs."""
    if not function.has_steps and any(True for check in declared.checks for _ in check.sweep):
        return []
    return [
        check
        for check, stored in zip(declared.checks, function.checks, strict=True)
        if (stored.strategy, stored.kind) == (check.name, "correctness") and not stored.runs
    ]


def _drawn(
    answerer: Answerer, check: Check, shares: int, watchdog: Watchdog
) -> dict[str, StoredCase]:
    key = f"{answerer.function.name}.{check.name}"
    cases: dict[str, StoredCase] = {}
    deadline = process_time() + _MAX_SECONDS

    def visit(swept: bool, given: Any) -> None:
        if process_time() > deadline:
            raise OutOfBudget
        args = answerer.encoded_args(key, given)
        if args not in cases and len(args) <= _MAX_CHARACTERS:
            case = StoredCase(args, "", swept, choices=b"" if swept else current_choices())
            with answerer.timed(watchdog, key, args):
                cases[args] = answerer.answered(key, case)

    for backend, count in _DRAWS.items():
        share = dataclasses.replace(check, count=max(1, count // shares))
        with suppress(OutOfBudget, HypothesisException):  # A filter may refuse all that is small.
            explore(share, 0, partial(visit, backend == SWEEP), backend=backend)
    return cases


def _from_steps(
    answerer: Answerer, check: StoredCheck, shares: int, watchdog: Watchdog
) -> dict[str, StoredCase]:
    cases: dict[str, StoredCase] = {}
    for args in answerer.tiny_inputs(check, sum(_DRAWS.values()) // shares):
        if args not in cases and len(args) <= _MAX_CHARACTERS:
            with answerer.timed(watchdog, check.id, args):
                case = answerer.answered(check.id, StoredCase(args, ""))
            cases[case.args] = case
    return cases
