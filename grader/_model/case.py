"""What a judge is given, what it raises, and a test of chance that it can use."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from grader._support.translation import tr

from .values.display import show_briefly
from .values.shapes import freeze

CHANCE_OF_ERROR = 1e-9


@dataclass(frozen=True, slots=True)
class Case:
    """One call: its arguments, the model's answer, and what `Function(facts=...)` stored."""

    args: tuple[Any, ...]
    answer: Any
    facts: Any = None


class Wrong(Exception):
    """Raised by a judge, with the rule that the answer breaks."""


def expect_odds(outcomes: Iterable[Any], odds: Iterable[Any] | Mapping[Any, float]) -> None:
    """Raise `Wrong` unless independent `outcomes` could have come with these odds.

    `odds` lists equally likely outcomes, or maps each to its weight. Outcomes that do follow them
    are refused with a chance of at most one in 1,000,000,000.

    >>> expect_odds("ab" * 500, "ab")
    >>> expect_odds("aab" * 500, "ab")
    Traceback (most recent call last):
    grader._model.case.Wrong: 'b' came up 500 times in 1,500 runs, where about 750 are expected
    """
    counts = Counter(map(freeze, outcomes))
    weights = odds if isinstance(odds, Mapping) else Counter(map(freeze, odds))
    runs, total = counts.total(), sum(weights.values())
    expected = {outcome: runs * weights.get(outcome, 0) / total for outcome in {*weights, *counts}}

    def surprise(outcome: Any) -> float:
        """By Chernoff's bound, a count as far out on one side has a chance of exp(-surprise)."""
        count, mean = counts[outcome], expected[outcome]
        sides = (count, mean), (runs - count, runs - mean)
        return sum(a * math.log(a / b) if b > 0 else math.inf for a, b in sides if a)

    worst = max(expected, key=lambda outcome: (surprise(outcome), show_briefly(outcome)))
    if surprise(worst) > math.log(2 * len(weights) / CHANCE_OF_ERROR):  # Two sides of each.
        raise Wrong(
            tr(
                "{worst} came up {counts:,} times in {runs:,} runs, where about {expected:,.0f} "
                "are expected",
                worst=show_briefly(worst),
                counts=counts[worst],
                runs=runs,
                expected=expected[worst],
            )
        )
