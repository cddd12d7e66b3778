"""The rules for answers that have many right forms."""

from itertools import pairwise, product

from grader import Case, Wrong
from grader.translation import tr

Square = tuple[int, int]


def tour_from_start(case: Case, path: list[Square] | None) -> None:
    """Accept any tour from the given square, and None only where there is no such tour."""
    rows, cols, start = case.args
    if path is None:
        if case.answer is not None:
            raise Wrong(tr("returned None, but there is a tour from {start}", start=start))
        return
    if path and path[0] != start:
        fault: str | None = tr(
            "your path starts on {first}, but the start is {start}", first=path[0], start=start
        )
    else:
        fault = _first_fault(rows, cols, path)
    if fault and case.answer is None:
        fault = tr(
            "{fault}; there is no tour from {start}, so the answer is None",
            fault=fault,
            start=start,
        )
    if fault:
        raise Wrong(fault)


def any_tour(case: Case, path: list[Square]) -> None:
    """Accept any tour, open or closed, from any square."""
    rows, cols = case.args
    if fault := _first_fault(rows, cols, path):
        raise Wrong(fault)


def _first_fault(rows: int, cols: int, path: list[Square]) -> str | None:
    if not path:
        return tr("your path is empty")
    visited: dict[Square, int] = {}
    for index, square in enumerate(path):
        if not (0 <= square[0] < rows and 0 <= square[1] < cols):
            return tr(
                "your path has {square} at [{index}], which is off the {rows}×{cols} board",
                square=square,
                index=index,
                rows=rows,
                cols=cols,
            )
        if square in visited:
            return tr(
                "your path visits {square} twice, at [{first}] and [{second}]",
                square=square,
                first=visited[square],
                second=index,
            )
        visited[square] = index
    for index, (one, other) in enumerate(pairwise(path), start=1):
        if abs((one[0] - other[0]) * (one[1] - other[1])) != 2:
            return tr(
                "your path goes from {one} to {other} at [{index}], which is no knight's move",
                one=one,
                other=other,
                index=index,
            )
    for square in product(range(rows), range(cols)):
        if square not in visited:
            return tr(
                "your path visits {length} of the {area} squares, and misses {square}",
                length=len(path),
                area=rows * cols,
                square=square,
            )
    return None
