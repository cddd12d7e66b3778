"""Tiny inputs for the functions that have no sweep, made from their checks' strategies."""

import dataclasses
import heapq
import math
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from random import Random
from time import process_time
from typing import Any

from hypothesis.errors import HypothesisException
from msgspec.structs import replace

from grader._assignments.limits import Watchdog
from grader._authoring.answering import Answerer
from grader._authoring.declarations import Check, Declaration
from grader._authoring.exploring import OutOfBudget, explore
from grader._authoring.hypothesis_internals import PrimitiveProvider, add_backend, current_choices
from grader._model.suite import StoredCase, StoredCheck, StoredTask
from grader._model.values.size import size_of

SWEEP, SAMPLE = "algograder-sweep", "algograder-sample"  # Our two backends for Hypothesis.
_DRAWS = {SWEEP: 1_000, SAMPLE: 400}  # Shared among an assignment's strategies.
_COST_OF_A_RUN = 8  # A model that takes a process for each gets this many times fewer.
_MAX_CHARACTERS = 500
_MAX_SECONDS = 5  # For a strategy whose simplest values are large, or slow to answer.

_COIN_COST = 2  # Heads mostly means one more item, which weighs more than a number one larger.
_HEADS, _GREATEST_REACH = 0.75, 4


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


class _Stepping(PrimitiveProvider):
    """Makes every choice some steps away from the simplest one."""

    lifetime = "test_function"

    @abstractmethod
    def steps(self, most: float, *, coin: bool = False) -> int: ...

    def draw_boolean(self, p: float = 0.5) -> bool:
        return bool(self.steps(1, coin=True)) if 0 < p < 1 else p >= 1

    def draw_integer(
        self, min_value: int | None = None, max_value: int | None = None, **options: Any
    ) -> int:
        low = -math.inf if min_value is None else min_value
        high = math.inf if max_value is None else max_value
        return int(self._near(options.get("shrink_towards", 0), low, high))

    def draw_float(
        self, min_value: float = -math.inf, max_value: float = math.inf, **_: Any
    ) -> float:
        return float(self._near(0, min_value, max_value))

    def draw_string(self, intervals: Any, *, min_size: int = 0, max_size: int = 2**31) -> str:
        length = self.draw_integer(min_size, max_size) if len(intervals) else 0
        letters = (self.steps(len(intervals) - 1) for _ in range(length))
        return "".join(map(intervals.char_in_shrink_order, letters))

    def draw_bytes(self, min_size: int = 0, max_size: int = 2**31) -> bytes:
        return bytes(self.steps(255) for _ in range(self.draw_integer(min_size, max_size)))

    def _near(self, target: float, low: float, high: float) -> float:
        """Step through 0, 1, -1, 2, -2 and so on, on whichever sides have room."""
        simplest = min(max(target, low), high)
        above, below = (int(min(room, 1000)) for room in (high - simplest, simplest - low))
        steps, both = self.steps(above + below), min(above, below)
        if steps > 2 * both:
            return simplest + (steps - both) * (1 if above > below else -1)
        return simplest + (steps + 1) // 2 * (1 if steps % 2 else -1)


class _Sweep(_Stepping):
    """Makes every draw once, in order of its total steps.

    So what shrinking would try, by dropping an item or lowering a number, has come before.
    """

    def __init__(self, data: Any, /) -> None:
        super().__init__(data)
        self._waiting: list[tuple[int, tuple[int, ...]]] = []  # A cost, and the first steps.
        self._taken: list[int] = []

    @contextmanager
    def per_test_case_context_manager(self) -> Iterator[None]:
        self._taken = []
        yield

    def steps(self, most: float, *, coin: bool = False) -> int:
        if not (position := len(self._taken)):
            self._cost, self._plan = heapq.heappop(self._waiting) if self._waiting else (0, ())
        steps = self._plan[position] if position < len(self._plan) else 0
        if steps < most and position >= len(self._plan) - 1:
            cost = self._cost + (_COIN_COST if coin else 1)
            heapq.heappush(self._waiting, (cost, (*self._taken, steps + 1)))
        self._taken.append(steps)
        return steps


class _Sample(_Stepping):
    """Goes on past the sweep's end, to a few more items with small numbers."""

    def __init__(self, data: Any, /) -> None:
        super().__init__(data)
        self._dice, self._reach = Random(0), 1

    @contextmanager
    def per_test_case_context_manager(self) -> Iterator[None]:
        self._reach = self._dice.randint(1, _GREATEST_REACH)
        yield

    def steps(self, most: float, *, coin: bool = False) -> int:
        if coin:
            return int(self._dice.random() < _HEADS)
        return self._dice.randint(0, int(min(most, self._reach)))


add_backend(SWEEP, _Sweep)
add_backend(SAMPLE, _Sample)
