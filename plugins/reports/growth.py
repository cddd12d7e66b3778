"""A student's counted steps beside the model's, as a plot and as text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from grader import Growth

WIDTH, HEIGHT = 330, 200  # It fits a phone without shrinking.
LEFT, RIGHT, TOP, BOTTOM = 70, 304, 24, 160
MOST_RULES = 5
MOST_COLUMNS = 5
LABEL_GAP = 34

Point = tuple[float, float]


class Plot(NamedTuple):
    """Both axes are logarithmic, so that a faster growth is a steeper line."""

    yours: list[Point]
    model: list[Point]
    sizes: list[tuple[float, int]]
    rules: list[tuple[float, int]]
    summary: str
    box: tuple[int, ...] = (WIDTH, HEIGHT, LEFT, RIGHT, BOTTOM)


def plot_of(growth: Growth) -> Plot:
    logs = [log10(max(1, steps)) for steps in (*growth.steps, *growth.model_steps)]
    low = floor(min(logs))
    high = max(ceil(max(logs)), low + 1)
    first, last = log10(growth.sizes[0]), log10(growth.sizes[-1])

    def x(size: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (log10(size) - first) / (last - first), 1)

    def y(steps: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (log10(max(1, steps)) - low) / (high - low), 1)

    def curve(counts: Sequence[int]) -> list[Point]:
        return [(x(size), y(steps)) for size, steps in zip(growth.sizes, counts, strict=False)]

    sizes: list[tuple[float, int]] = []
    for size in reversed(growth.sizes):
        if not sizes or sizes[-1][0] - x(size) >= LABEL_GAP:
            sizes.append((x(size), size))
    powers = range(low, high + 1, ceil((high - low + 1) / MOST_RULES))
    rules = [(y(10**power), 10**power) for power in powers]
    return Plot(curve(growth.steps), curve(growth.model_steps), sizes, rules, _summary(growth))


def growth_lines(growth: Growth, width: int) -> Iterator[str]:
    """Tabulate the largest sizes at which the student's steps were counted."""
    columns = list(zip(growth.sizes, growth.steps, growth.model_steps, strict=False))
    cells = [[f"{number:,}" for number in column] for column in columns[-MOST_COLUMNS:]]
    for row, name in enumerate(("size", "yours", "model")):
        yield f"{name:5}" + "".join(
            column[row].rjust(2 + max(map(len, column))) for column in cells
        )
    yield from wrap(
        f"Your curve is {growth.curve}, and the model's is {growth.model_curve}.", width
    )


def _summary(growth: Growth) -> str:
    last = len(growth.steps) - 1
    summary = (
        f"At size {growth.sizes[last]:,}, your code takes {growth.steps[last]:,} steps, "
        f"and the model solution takes {growth.model_steps[last]:,}."
    )
    if last + 1 < len(growth.sizes):
        summary += f" At size {growth.sizes[last + 1]:,}, yours took too many to count."
    return summary
