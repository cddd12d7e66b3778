"""A student's counted steps beside the model's, as a plot and as text."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from textwrap import wrap
from typing import NamedTuple

from grader import Growth
from grader.translation import phrase, tr

from .wording import grouped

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
    cells = [list(map(grouped, column)) for column in columns[-MOST_COLUMNS:]]
    names = tr("size"), tr("yours"), tr("model")
    for row, name in enumerate(names):
        yield name.ljust(max(map(len, names))) + "".join(
            column[row].rjust(2 + max(map(len, column))) for column in cells
        )
    said = [_size(growth)]
    if growth.curve and growth.model_curve:
        sentence = phrase("Your curve is {yours}, and the model's is {model}.")
        said.append(tr(sentence, yours=growth.curve, model=growth.model_curve))
    elif growth.curve:
        said.append(tr("Your curve is {yours}.", yours=growth.curve))
    yield from wrap(" ".join(said).strip(), width)


def _size(growth: Growth) -> str:
    return growth.size_is and tr("The size is {what}.", what=growth.size_is)


def _summary(growth: Growth) -> str:
    last = len(growth.steps) - 1
    summary = tr(
        "At size {size:,}, your code takes {steps:,} steps, "
        "and the model solution takes {model_steps:,}.",
        size=growth.sizes[last],
        steps=growth.steps[last],
        model_steps=growth.model_steps[last],
    )
    said = [_size(growth), summary]
    if last + 1 < len(growth.sizes):
        size = growth.sizes[last + 1]
        said.append(tr("At size {size:,}, yours took too many to count.", size=size))
    return " ".join(said).strip()
