"""The rules for answers that have many right forms."""

from itertools import pairwise, product

from grader import Case, Wrong

Square = tuple[int, int]


def tour_from_start(case: Case, path: list[Square] | None) -> None:
    """Accept any tour from the given square, and None only where there is no such tour."""
    rows, cols, start = case.args
    if path is None:
        if case.answer is not None:
            raise Wrong(f"returned None, but there is a tour from {start}")
        return
    if path and path[0] != start:
        fault: str | None = f"your path starts on {path[0]}, but the start is {start}"
    else:
        fault = _first_fault(rows, cols, path)
    if fault:
        remedy = f"; there is no tour from {start}, so the answer is None"
        raise Wrong(fault + remedy if case.answer is None else fault)


def any_tour(case: Case, path: list[Square]) -> None:
    """Accept any tour, open or closed, from any square."""
    rows, cols = case.args
    if fault := _first_fault(rows, cols, path):
        raise Wrong(fault)


def _first_fault(rows: int, cols: int, path: list[Square]) -> str | None:
    if not path:
        return "your path is empty"
    visited: dict[Square, int] = {}
    for index, square in enumerate(path):
        if not (0 <= square[0] < rows and 0 <= square[1] < cols):
            return f"your path has {square} at [{index}], which is off the {rows}×{cols} board"
        if square in visited:
            return f"your path visits {square} twice, at [{visited[square]}] and [{index}]"
        visited[square] = index
    for index, (one, other) in enumerate(pairwise(path), start=1):
        if abs((one[0] - other[0]) * (one[1] - other[1])) != 2:
            return f"your path goes from {one} to {other} at [{index}], which is no knight's move"
    for square in product(range(rows), range(cols)):
        if square not in visited:
            return f"your path visits {len(path)} of the {rows * cols} squares, and misses {square}"
    return None
