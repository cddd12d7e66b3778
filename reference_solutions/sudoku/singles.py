"""Candidates, and the two deductions that need no search: naked and hidden singles."""

from .grid import (
    EMPTY,
    Cell,
    Grid,
    Placement,
    neighbours,
    require_cell,
    require_valid,
    units,
    units_of,
)


def candidates(grid: Grid, cell: Cell) -> list[int]:
    """List the digits that no neighbour of an empty cell holds. O(N²), to check the grid.

    >>> candidates([[0, 0, 0, 4], [0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]], (0, 0))
    [1, 3]
    """
    size = require_valid(grid)
    row, col = require_cell(size, cell)
    if grid[row][col] != EMPTY:
        raise ValueError(f"cell ({row}, {col}) must be empty, but holds {grid[row][col]}")
    taken = {grid[r][c] for r, c in neighbours(size, cell)}
    return [digit for digit in range(1, size + 1) if digit not in taken]


def naked_singles(grid: Grid) -> list[Placement]:
    """List the cells of a valid grid that have one candidate left, each with it. O(N³).

    >>> naked_singles([[0, 0, 3, 4], [0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
    [(0, 0, 1), (0, 1, 1), (1, 2, 1), (1, 3, 1)]
    """
    require_valid(grid)
    options = all_candidates(grid)
    return [(*cell, digits[0]) for cell, digits in options.items() if len(digits) == 1]


def hidden_singles(grid: Grid) -> list[Placement]:
    """List the placements that are a digit's only home in some unit of a valid grid. O(N³).

    >>> hidden_singles([[0, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]])
    [(0, 0, 1), (3, 3, 1)]
    """
    size = require_valid(grid)
    options = all_candidates(grid)
    found: set[Placement] = set()
    for unit in units(size):
        homes: dict[int, list[Cell]] = {}
        for cell in unit:
            for digit in options.get(cell, ()):
                homes.setdefault(digit, []).append(cell)
        found.update((*home[0], digit) for digit, home in homes.items() if len(home) == 1)
    return sorted(found)


def fill_singles(grid: Grid) -> Grid:
    """Place singles in a copy of a valid grid until none is left. O(N⁵).

    Every solution survives. Singles go in one at a time, because in a grid with no solution two
    of them may conflict; this way the result is always valid.

    >>> fill_singles([[1, 0, 0, 0], [0, 0, 0, 2], [0, 0, 4, 0], [0, 3, 0, 0]])
    [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    """
    require_valid(grid)
    filled = [list(row) for row in grid]
    while singles := naked_singles(filled) or hidden_singles(filled):
        row, col, digit = singles[0]
        filled[row][col] = digit
    return filled


def all_candidates(grid: Grid) -> dict[Cell, list[int]]:
    """The candidates of each empty cell, in reading order."""
    size = len(grid)
    digits = set(range(1, size + 1))
    missing = [digits - {grid[row][col] for row, col in unit} for unit in units(size)]
    return {
        (row, col): sorted(missing[in_row] & missing[in_column] & missing[in_box])
        for (row, col), (in_row, in_column, in_box) in units_of(size).items()
        if grid[row][col] == EMPTY
    }
