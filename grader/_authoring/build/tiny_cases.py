"""Tiny inputs for the functions that have no sweep, made from their checks' strategies."""

import dataclasses
from contextlib import suppress
from functools import partial
from itertools import combinations
from random import Random
from time import process_time
from typing import Any

from hypothesis.errors import HypothesisException
from msgspec.structs import replace

from grader._assignments.limits import Watchdog
from grader._authoring.answering import Answerer
from grader._authoring.declarations import Check, Declared
from grader._authoring.exploring import OutOfBudget, explore
from grader._authoring.hypothesis_internals import current_choices
from grader._model.script import starts_itself
from grader._model.suite import StoredCase, StoredFunction
from grader._model.values.codec import decode, encode
from grader._model.values.size import size_of

from .backends import SAMPLE, SWEEP

_DRAWS = {SWEEP: 1_000, SAMPLE: 400}  # Shared among an assignment's strategies.
_TINY_STEPS = 5
_COST_OF_A_RUN = 8  # A program gets this many times fewer, as each takes a process.
_MAX_CHARACTERS = 500
_MAX_SECONDS = 5  # For a strategy whose simplest values are large, or slow to answer.


def with_tiny_cases(
    answerer: Answerer, function: StoredFunction, shares: int, watchdog: Watchdog
) -> StoredFunction:
    """`shares` counts the strategies that want tiny cases, in the whole assignment."""
    tiny_cases = {}
    for check in wanting_tiny_cases(answerer.function, function):
        watchdog.start(f"{function.name}.{check.name}: drawing tiny inputs")
        if function.kind == "class":
            tiny_cases[check.name] = _tiny_scripts(answerer, function, check, shares, watchdog)
        elif function.kind == "program":
            tiny_cases[check.name] = _tiny_cases(answerer, check, shares * _COST_OF_A_RUN, watchdog)
        else:
            tiny_cases[check.name] = _tiny_cases(answerer, check, shares, watchdog)
    return replace(function, tiny_cases=tiny_cases)


def wanting_tiny_cases(declared: Declared, function: StoredFunction) -> list[Check]:
    """List one correctness check for each strategy, unless a sweep has the tiny inputs."""
    if function.kind != "class" and any(True for check in declared.checks for _ in check.sweep):
        return []
    return [
        check
        for check, stored in zip(declared.checks, function.checks, strict=True)
        if (stored.strategy, stored.kind) == (check.name, "correctness") and not stored.runs
    ]


def _tiny_cases(
    answerer: Answerer, check: Check, shares: int, watchdog: Watchdog
) -> tuple[StoredCase, ...]:
    """Return distinct answered cases, smallest first."""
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
    return tuple(sorted(cases.values(), key=lambda case: size_of(case.args)))


def _tiny_scripts(
    answerer: Answerer, function: StoredFunction, check: Check, shares: int, watchdog: Watchdog
) -> tuple[StoredCase, ...]:
    """Take a few steps of stored scripts, and every choice among those.

    So the first that fails has no step to spare, even in a kit, which has no model to ask.
    """
    key, dice, given = f"{function.name}.{check.name}", Random(0), answerer.given
    stored = next(each for each in function.checks if each.id == key)
    scripts = [decode(case.args, given)[0] for case in stored.public]
    cases: dict[str, StoredCase] = {}
    for _ in range(sum(_DRAWS.values()) // shares // 20 + 1):
        steps = dice.choice(scripts)
        start, rest = (
            steps[: starts_itself(steps)],
            steps[starts_itself(steps) :][: 3 * _TINY_STEPS],
        )
        picked = [
            rest[i] for i in sorted(dice.sample(range(len(rest)), min(len(rest), _TINY_STEPS)))
        ]
        for chosen in (c for size in range(len(picked)) for c in combinations(picked, size + 1)):
            args = encode([[*start, *chosen]], given=given)
            if args not in cases and len(args) <= _MAX_CHARACTERS:
                with answerer.timed(watchdog, key, args):
                    case = answerer.answered(key, StoredCase(args, ""))
                cases[case.args] = case
    return tuple(sorted(cases.values(), key=lambda case: size_of(case.args)))
