"""Backends that make Hypothesis draw tiny inputs: all the least, and a sample of the next."""

import heapq
import math
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from grader._authoring.hypothesis_internals import PrimitiveProvider, add_backend

SWEEP, SAMPLE = "algograder-sweep", "algograder-sample"
_COIN_COST = 2  # Heads mostly means one more item, which weighs more than a number one larger.
_HEADS, _GREATEST_REACH = 0.75, 4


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
