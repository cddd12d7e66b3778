"""The rules for answers that have many right forms."""

from collections.abc import Iterator
from itertools import chain, product
from math import isqrt

from grader import Case, Wrong
from grader.translation import phrase, tr

Grid = list[list[int]]
Cell = tuple[int, int]

_REPEAT_IN = {
    "row": phrase("cells {one} and {other} share a row, and both hold {digit}"),
    "column": phrase("cells {one} and {other} share a column, and both hold {digit}"),
    "box": phrase("cells {one} and {other} share a box, and both hold {digit}"),
}


def completed_grid(case: Case, answer: Grid | None) -> None:
    """Accept any full grid that keeps the givens and repeats no digit, or None if there is none."""
    (puzzle,) = case.args
    if answer is None:
        if case.answer is not None:
            raise Wrong(tr("returned None, but the grid has a solution"))
        return
    if case.answer is None:
        if repeat := next(_repeats(puzzle), None):
            raise Wrong(
                tr(
                    "returned a grid, expected None, as the givens conflict: {repeat}",
                    repeat=repeat,
                )
            )
        raise Wrong(tr("returned a grid, expected None, as the grid has no solution"))
    _require_size(answer, len(puzzle))
    for cell in _cells(puzzle):
        given, digit = puzzle[cell[0]][cell[1]], answer[cell[0]][cell[1]]
        if given and digit != given:
            raise Wrong(_not_as_given(cell, digit, given))
        if digit == 0:
            raise Wrong(tr("cell {cell} is still empty", cell=cell))
        if not 1 <= digit <= len(puzzle):
            raise Wrong(
                tr(
                    "cell {cell} holds {digit}, but the digits are 1 to {size}",
                    cell=cell,
                    digit=digit,
                    size=len(puzzle),
                )
            )
    if repeat := next(_repeats(answer), None):
        raise Wrong(repeat)


def minimal_puzzle(case: Case, answer: Grid) -> None:
    """Accept any of the minimal puzzles in `case.facts`, each stored as its `cell_mask`."""
    (puzzle,) = case.args
    _require_size(answer, len(puzzle))
    for row, col in _cells(puzzle):
        given, digit = puzzle[row][col], answer[row][col]
        if digit not in (0, given):
            raise Wrong(_not_as_given((row, col), digit, given))
    kept = cell_mask(answer)
    within = next((minimal for minimal in case.facts if minimal & kept == minimal), None)
    if within is None:
        raise Wrong(tr("you removed too much: your grid has more than one solution"))
    if spare := kept - within:
        row, col = divmod(spare.bit_length() - 1, len(puzzle))
        raise Wrong(
            tr(
                "the {digit} at {cell} can still be removed: "
                "without it, your grid still has one solution",
                digit=answer[row][col],
                cell=(row, col),
            )
        )


def covering_rows(case: Case, chosen: list[int] | None) -> None:
    """Accept any rows that cover each column once, or None if there are none."""
    n_columns, rows = case.args
    if chosen is None:
        if case.answer is not None:
            raise Wrong(tr("returned None, but there is an exact cover"))
    elif fault := _fault_in_cover(n_columns, rows, chosen):
        if case.answer is None:
            fault = tr("{fault}; there is no exact cover, so the answer is None", fault=fault)
        raise Wrong(fault)


def cell_mask(grid: Grid) -> int:
    """One bit for each cell, in reading order, set where the cell is filled."""
    return sum(1 << bit for bit, (row, col) in enumerate(_cells(grid)) if grid[row][col])


def filled_in_vain(case: Case, value: object) -> None:
    """Recognise the puzzle with two more digits, though its last cell has no candidate."""
    (puzzle,) = case.args
    rows = value if isinstance(value, list) and len(value) == len(puzzle) else []
    if not rows or not all(isinstance(row, list) and len(row) == len(puzzle) for row in rows):
        return
    pairs = list(zip(chain(*puzzle), chain(*rows), strict=True))
    keeps_givens = all(given in (0, digit) for given, digit in pairs)
    if keeps_givens and sum(given != digit for given, digit in pairs) >= 2:
        raise Wrong(
            tr(
                "The last cell has had no candidate from the start, so a search that looks for "
                "the fewest candidates stops before it fills in any."
            )
        )


def _fault_in_cover(n_columns: int, rows: list[list[int]], chosen: list[int]) -> str | None:
    covered_by: dict[int, int] = {}
    for index in chosen:
        if not rows:
            return tr("{index} is not the index of a row: there are no rows", index=index)
        if not 0 <= index < len(rows):
            return tr(
                "{index} is not the index of a row: the rows are 0 to {last}",
                index=index,
                last=len(rows) - 1,
            )
        for column in rows[index]:
            if (other := covered_by.get(column)) == index:
                return tr("you list row {index} more than once", index=index)
            if other is not None:
                return tr(
                    "rows {one} and {other} both cover column {column}",
                    one=other,
                    other=index,
                    column=column,
                )
            covered_by[column] = index
    for column in range(n_columns):
        if column not in covered_by:
            return tr("none of your rows covers column {column}", column=column)
    return None


def _not_as_given(cell: Cell, digit: int, given: int) -> str:
    if not given:
        return tr("cell {cell} holds {digit}, but nothing was given there", cell=cell, digit=digit)
    return tr(
        "cell {cell} holds {digit}, but {given} was given there",
        cell=cell,
        digit=digit,
        given=given,
    )


def _cells(grid: Grid) -> Iterator[Cell]:
    return product(range(len(grid)), range(len(grid)))


def _require_size(grid: Grid, size: int) -> None:
    if len(grid) != size:
        raise Wrong(
            tr("your grid should have {size} rows, not {length}", size=size, length=len(grid))
        )
    for row, digits in enumerate(grid):
        if len(digits) != size:
            raise Wrong(
                tr(
                    "row {row} should have {size} cells, not {length}",
                    row=row,
                    size=size,
                    length=len(digits),
                )
            )


def _repeats(grid: Grid) -> Iterator[str]:
    side = isqrt(len(grid))
    holders: dict[tuple[str, object, int], Cell] = {}
    for row, col in _cells(grid):
        if digit := grid[row][col]:
            for unit, which in (("row", row), ("column", col), ("box", (row // side, col // side))):
                if (first := holders.setdefault((unit, which, digit), (row, col))) != (row, col):
                    yield tr(_REPEAT_IN[unit], one=first, other=(row, col), digit=digit)
