"""The rules for answers that have many right forms."""

from collections.abc import Iterator
from itertools import product
from math import isqrt

from grader import Case, Wrong

Grid = list[list[int]]
Cell = tuple[int, int]


def completed_grid(case: Case, answer: Grid | None) -> None:
    """Accept any full grid that keeps the givens and repeats no digit, or None if there is none."""
    (puzzle,) = case.args
    if answer is None:
        if case.answer is not None:
            raise Wrong("returned None, but the grid has a solution")
        return
    if case.answer is None:
        repeat = next(_repeats(puzzle), None)
        reason = f"the givens conflict: {repeat}" if repeat else "the grid has no solution"
        raise Wrong(f"returned a grid, expected None, as {reason}")
    _require_size(answer, len(puzzle))
    for row, col in _cells(puzzle):
        given, digit = puzzle[row][col], answer[row][col]
        if given and digit != given:
            raise Wrong(f"cell {row, col} holds {digit}, but {given} was given there")
        if digit == 0:
            raise Wrong(f"cell {row, col} is still empty")
        if not 1 <= digit <= len(puzzle):
            raise Wrong(f"cell {row, col} holds {digit}, but the digits are 1 to {len(puzzle)}")
    if repeat := next(_repeats(answer), None):
        raise Wrong(repeat)


def minimal_puzzle(case: Case, answer: Grid) -> None:
    """Accept any of the minimal puzzles in `case.facts`, each stored as its `cell_mask`."""
    (puzzle,) = case.args
    _require_size(answer, len(puzzle))
    for row, col in _cells(puzzle):
        given, digit = puzzle[row][col], answer[row][col]
        if digit not in (0, given):
            there = f"{given} was given there" if given else "nothing was given there"
            raise Wrong(f"cell {row, col} holds {digit}, but {there}")
    kept = cell_mask(answer)
    within = next((minimal for minimal in case.facts if minimal & kept == minimal), None)
    if within is None:
        raise Wrong("you removed too much: your grid has more than one solution")
    if spare := kept - within:
        row, col = divmod(spare.bit_length() - 1, len(puzzle))
        raise Wrong(
            f"the {answer[row][col]} at {row, col} can still be removed: "
            "without it, your grid still has one solution"
        )


def covering_rows(case: Case, chosen: list[int] | None) -> None:
    """Accept any rows that cover each column once, or None if there are none."""
    n_columns, rows = case.args
    if chosen is None:
        if case.answer is not None:
            raise Wrong("returned None, but there is an exact cover")
        return
    otherwise = "; there is no exact cover, so the answer is None" if case.answer is None else ""
    covered_by: dict[int, int] = {}
    for index in chosen:
        if not 0 <= index < len(rows):
            known = f"the rows are 0 to {len(rows) - 1}" if rows else "there are no rows"
            raise Wrong(f"{index} is not the index of a row: {known}{otherwise}")
        for column in rows[index]:
            if (other := covered_by.get(column)) == index:
                raise Wrong(f"you list row {index} more than once{otherwise}")
            if other is not None:
                raise Wrong(f"rows {other} and {index} both cover column {column}{otherwise}")
            covered_by[column] = index
    for column in range(n_columns):
        if column not in covered_by:
            raise Wrong(f"none of your rows covers column {column}{otherwise}")


def cell_mask(grid: Grid) -> int:
    """One bit for each cell, in reading order, set where the cell is filled."""
    return sum(1 << bit for bit, (row, col) in enumerate(_cells(grid)) if grid[row][col])


def _cells(grid: Grid) -> Iterator[Cell]:
    return product(range(len(grid)), range(len(grid)))


def _require_size(grid: Grid, size: int) -> None:
    if len(grid) != size:
        raise Wrong(f"your grid should have {size} rows, not {len(grid)}")
    for row, digits in enumerate(grid):
        if len(digits) != size:
            raise Wrong(f"row {row} should have {size} cells, not {len(digits)}")


def _repeats(grid: Grid) -> Iterator[str]:
    side = isqrt(len(grid))
    holders: dict[tuple[str, object, int], Cell] = {}
    for row, col in _cells(grid):
        if digit := grid[row][col]:
            for unit, which in (("row", row), ("column", col), ("box", (row // side, col // side))):
                if (first := holders.setdefault((unit, which, digit), (row, col))) != (row, col):
                    yield f"cells {first} and {row, col} share a {unit}, and both hold {digit}"
