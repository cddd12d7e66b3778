"""Sudoku. The handout has the rules, and worked examples of every function.

A grid is N rows of N ints, where N is 4 or 9 and 0 is an empty cell. A cell is (row, col), counting
from 0.
"""

Grid = list[list[int]]
Cell = tuple[int, int]


def neighbours(size: int, cell: Cell) -> list[Cell]:
    """Return the other cells that share a row, column or box with it, once each, in any order.

    The size is 4, 9 or 16.
    """
    raise NotImplementedError


def is_valid(grid: Grid) -> bool:
    """Tell whether no digit repeats in a row, column or box. It need not be full or solvable."""
    raise NotImplementedError


def candidates(grid: Grid, cell: Cell) -> list[int]:
    """For an empty cell of a valid grid, return the digits no neighbour holds, in any order."""
    raise NotImplementedError


def hidden_singles(grid: Grid) -> list[tuple[int, int, int]]:
    """For a valid grid, return each hidden single (row, col, digit), once, in any order.

    Its cell is the only one in some row, column or box to have the digit as a candidate.
    """
    raise NotImplementedError


def solve(grid: Grid) -> Grid | None:
    """Return any completed grid that keeps the givens, or None. The givens may conflict."""
    raise NotImplementedError


def count_solutions(grid: Grid, limit: int) -> int:
    """Return the number of solutions, but at most `limit`. The givens may conflict."""
    raise NotImplementedError


def minimize(grid: Grid) -> Grid:
    """For a grid with one solution, return a grid that holds a minimal subset of its givens.

    That grid still has one solution, and would have more if any of its givens were removed.
    """
    raise NotImplementedError


def exact_cover(n_columns: int, rows: list[list[int]]) -> list[int] | None:
    """Return the indices of any rows that cover each column exactly once, or None."""
    raise NotImplementedError
