"""How a function's steps grow with its input, and which line takes most of them."""

import math
import re
from collections.abc import Sequence
from contextlib import closing
from statistics import linear_regression

from grader import Growth, Pointer
from grader.provisional.explainers import PythonRuntime
from grader.provisional.kinds import StoredCase, StoredCheck, StoredPython
from grader.translation import phrase, tr

from .studies import Counts, findings_in

_MAX_STEPS = 600_000  # Of one run. What built-in operations are charged counts far less.
_SECONDS = 5
_FITTED = 3  # The largest sizes, where constant costs matter least.
_CURVES = (  # By the slope of steps against size, in logarithms.
    (0.05, phrase("constant")),
    (0.5, "log n"),
    (1.08, "n"),
    (1.4, "n log n"),
    (1.75, "n√n"),
    (2.4, "n²"),
    (3.5, "n³"),
    (math.inf, phrase("exponential")),
)
_CLEARLY_FASTER = 0.5
_COSTLY = re.compile(r"\.(pop\(0|insert\(0|index\()|\[1:\]|del \w+\[0\]|, *\*\w+ *=")
_CAUSES = {
    "shift": phrase("`{text}` moves the whole list, {times:,} times."),
    "search": phrase("`{text}` searches through the whole sequence, {times:,} times."),
    "build": phrase("`{text}` builds a new copy of all its items, {times:,} times."),
    "walk": phrase("`{text}` goes through all its items, {times:,} times."),
    "yield": phrase(
        "`yield from` passes each item up through every level, {times:,} times in all."
    ),
    "call": phrase("This line makes {times:,} calls."),
    "loop": phrase("This loop goes round {times:,} times."),
}


def count_steps(
    runtime: PythonRuntime, function: StoredPython, cases: Sequence[StoredCase]
) -> list[Counts]:
    """Count the steps of each case, as far as the first that takes too many."""
    found: list[Counts] = []
    with closing(runtime.start_for_study()) as worker:
        for case in cases:
            seen, *_ = worker.run(function, [case], _SECONDS, "grade", {"count": _MAX_STEPS})
            if not (counts := findings_in(seen).counts):
                break
            found.append(counts)
            if seen.error:
                break
    return found


def growth_of(check: StoredCheck, counts: Sequence[Counts]) -> Growth | None:
    steps = tuple(each.steps for each in counts if each.finished)
    sizes, model = check.sizes[: len(check.model_steps)], check.model_steps
    if len(steps) < 2 or len(model) < 2:
        return None
    curves = (_curve(sizes, each) for each in (steps, model))
    return Growth(sizes, steps[: len(sizes)], model, *curves)


def is_clearly_faster(growth: Growth) -> bool:
    ours, model = (_slope(growth.sizes, each) for each in (growth.steps, growth.model_steps))
    return ours > model + _CLEARLY_FASTER and growth.curve != growth.model_curve


def may_be_costly(runtime: PythonRuntime, share_of_limit: float) -> bool:
    """Counting takes time, so code that passes is counted only on some sign of waste."""
    return share_of_limit > 1 / 3 or any(map(_COSTLY.search, runtime.sources.values()))


def hot_line(runtime: PythonRuntime, counts: Counts, size: int | None) -> Pointer | None:
    if not counts.hottest:
        return None
    file, line, kind, text, times, _ = counts.hottest[0]
    if not (frame := runtime.code.frame(file, line)):
        return None
    cause = tr(_CAUSES[kind], text=text, times=times)
    if not counts.finished:
        cause = tr("{cause} That is before it was stopped.", cause=cause)
    elif size:
        cause = tr("{cause} That is for a size of only {size:,}.", cause=cause, size=size)
    return Pointer("hot_line", cause, frame)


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


def _curve(sizes: Sequence[int], steps: Sequence[int]) -> str:
    slope = _slope(sizes, steps)
    return next(tr(name) for most, name in _CURVES if slope <= most)


def _slope(sizes: Sequence[int], steps: Sequence[int]) -> float:
    points = [
        (math.log(size), math.log(max(1, count))) for size, count in zip(sizes, steps, strict=False)
    ]
    return linear_regression(*zip(*points[-_FITTED:], strict=True)).slope
