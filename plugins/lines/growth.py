"""How a function's steps grow with its input."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import pairwise
from statistics import linear_regression

from grader import Growth, Pointer
from grader.provisional.explainers import PythonRuntime
from grader.provisional.kinds import StoredCase, StoredCheck, StoredPython
from grader.translation import phrase, tr

from .studies import Counts, findings_in

_MAX_STEPS = (
    720_000  # Of all the cases together. What built-in operations are charged counts far less.
)
_SECONDS = 4
_FITTED = 3  # The largest sizes, where constant costs matter least.
_CURVES: dict[str, Callable[[int], float]] = {
    phrase("constant"): lambda n: 1,
    "log n": math.log,
    "n": lambda n: n,
    "n log n": lambda n: n * math.log(n),
    "n√n": lambda n: n**1.5,
    "n²": lambda n: n**2,
    "n³": lambda n: n**3,
    "n⁴": lambda n: n**4,
}
_NEAR = 0.2  # How far the slope between two sizes may be from a curve's, in logarithms.
_STEADY = 0.9  # The least that an exponential's growth for one more of size keeps of itself.
_CLEARLY_FASTER = 0.5
_COSTLY = re.compile(r"\.(pop\(0|insert\(0|index\()|\[1:\]|del \w+\[0\]|, *\*\w+ *=")


def count_steps(
    runtime: PythonRuntime, function: StoredPython, cases: Sequence[StoredCase]
) -> list[Counts]:
    """Count the steps of each case, as far as the first that takes too many."""
    found, left = list[Counts](), _MAX_STEPS
    with closing(runtime.start_for_study()) as worker:
        for case in cases:
            seen, *_ = worker.run(function, [case], _SECONDS, "grade", {"count": left})
            if not (counts := findings_in(seen).counts):
                break
            found.append(counts)
            left = counts.left
            if seen.error:
                break
    return found


def growth_of(check: StoredCheck, counts: Sequence[Counts]) -> Growth | None:
    steps = tuple(each.steps for each in counts if each.finished)
    sizes, model = check.sizes[: len(check.model_steps)], check.model_steps
    if len(steps) < 2 or len(model) < 2:
        return None
    curve, model_curve = (curve_of(sizes, each) for each in (steps, model))
    if curve in (model_curve, ""):  # The model's name alone, or one for both, would mislead.
        curve = model_curve = ""
    return Growth(sizes, steps[: len(sizes)], model, curve, model_curve, tr(check.size_is))


def is_clearly_faster(growth: Growth) -> bool:
    sizes = growth.sizes[: len(growth.steps)]
    ours, model = (_slope(sizes, each) for each in (growth.steps, growth.model_steps))
    return ours > model + _CLEARLY_FASTER


def may_be_costly(runtime: PythonRuntime, share_of_limit: float) -> bool:
    """Counting takes time, so code that passes is counted only on some sign of waste."""
    return share_of_limit > 1 / 3 or any(map(_COSTLY.search, runtime.sources.values()))


def grows_faster(function: str, growth: Growth, hot: Pointer) -> str:
    place = hot.frame.cell or tr("line {number}", number=hot.frame.line)
    return tr(
        "{function} is in time, and loses nothing, but its steps grow as {curve} where "
        "{model_curve} is possible. See {place}: {text}",
        function=function,
        curve=growth.curve,
        model_curve=growth.model_curve,
        place=place,
        text=hot.text,
    )


def curve_of(sizes: Sequence[int], steps: Sequence[int]) -> str:
    """Name the curve that the last counts follow, if they follow one.

    >>> sizes = (4, 6, 8, 10)
    >>> [curve_of(sizes, [f(n) for n in sizes]) for f in (lambda n: n**4, lambda n: 3**n)]
    ['n⁴', 'exponential']
    >>> curve_of(sizes, [n**7 for n in sizes]), curve_of(sizes, [10, 900, 1_000, 50_000])
    ('', '')
    """
    points = [(n, max(1, count)) for n, count in zip(sizes, steps, strict=False) if n > 1]
    if len(points) < _FITTED:
        return ""
    spans = [(n, m, math.log(b / a)) for (n, a), (m, b) in pairwise(points[-_FITTED:])]

    def distance(name: str) -> float:
        curve = _CURVES[name]
        return max(
            abs(rise - math.log(curve(m) / curve(n))) / math.log(m / n) for n, m, rise in spans
        )

    if distance(nearest := min(_CURVES, key=distance)) <= _NEAR:
        return tr(nearest)
    earlier, later = (rise / (m - n) for n, m, rise in spans)
    is_steady = earlier > 0 and _STEADY <= later / earlier <= 1 / _STEADY**3
    return tr("exponential") if is_steady and _slope(sizes, steps) > 3 else ""


def _slope(sizes: Sequence[int], steps: Sequence[int]) -> float:
    points = [
        (math.log(size), math.log(max(1, count))) for size, count in zip(sizes, steps, strict=False)
    ]
    return linear_regression(*zip(*points[-_FITTED:], strict=True)).slope
