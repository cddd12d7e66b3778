"""Sudoku as exact cover: the matrix, and the solving and counting built on it."""

from collections.abc import Iterator

from .cover import covers
from .grid import (
    Grid,
    Placement,
    from_placements,
    givens,
    is_valid,
    require_grid,
    require_int,
    require_solved,
    units_of,
)
from .singles import all_candidates


def cover_matrix(grid: Grid) -> tuple[int, list[list[int]], list[Placement]]:
    """Return the column count, the rows, and the placement that each row stands for. O(N³).

    A placement fills a cell and gives a digit to a row, a column and a box: it covers four of
    the 4N² columns. Placements that the givens rule out are left out, and the exact covers are
    the solutions.

    >>> n_columns, rows, placements = cover_matrix([[0] * 9 for _ in range(9)])
    >>> n_columns, len(rows), placements[0], rows[0]
    (324, 729, (0, 0, 1), [0, 81, 162, 243])
    """
    size = require_grid(grid)
    placements = sorted(givens(grid) + open_placements(grid))
    return 4 * size * size, [_columns(placement, size) for placement in placements], placements


def solutions(grid: Grid) -> Iterator[Grid]:
    """Yield every solution once, lazily, by Algorithm X. Exponential at worst.

    >>> for solution in solutions([[0, 2, 0, 4], [0, 4, 0, 2], [2, 1, 4, 3], [4, 3, 2, 1]]):
    ...     print(solution[:2])
    [[1, 2, 3, 4], [3, 4, 1, 2]]
    [[3, 2, 1, 4], [1, 4, 3, 2]]
    """
    return completions(grid, open_placements(grid)) if is_valid(grid) else iter(())


def solve(grid: Grid) -> Grid | None:
    """Return the first solution that Algorithm X finds, or None. Exponential at worst.

    >>> solve([[1, 0, 0, 0], [0, 0, 0, 2], [0, 0, 4, 0], [0, 3, 0, 0]])
    [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    """
    return next(solutions(grid), None)


def count_solutions(grid: Grid, limit: int) -> int:
    """Count solutions, and stop searching at `limit`: 2 tests uniqueness. Exponential at worst.

    >>> empty = [[0] * 4 for _ in range(4)]
    >>> count_solutions(empty, 300), count_solutions(empty, 2)
    (288, 2)
    """
    require_int("limit", limit, 1)
    return sum(1 for _ in zip(range(limit), solutions(grid), strict=False))


def another_solution(grid: Grid, solution: Grid) -> Grid | None:
    """Return a solution other than the known one, or None: one of the first two found.

    Exponential at worst; knowing a solution does not help, as the problem is ASP-complete.

    >>> solution = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    >>> another_solution([[0, 2, 0, 4], [0, 4, 0, 2], *solution[2:]], solution)
    [[3, 2, 1, 4], [1, 4, 3, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    """
    size = require_grid(grid)
    if require_solved(solution) != size:
        raise ValueError(f"the grid has size {size}, but the solution has size {len(solution)}")
    for row, col, digit in givens(grid):
        if solution[row][col] != digit:
            raise ValueError(f"the solution does not keep the given {digit} at ({row}, {col})")
    known = [list(row) for row in solution]
    return next((other for other in solutions(grid) if other != known), None)


def require_unique(grid: Grid) -> None:
    """Refuse a grid that does not have exactly one solution."""
    if (count := count_solutions(grid, 2)) != 1:
        found = "several" if count else "none"
        raise ValueError(f"the grid must have exactly one solution, but it has {found}")


def open_placements(grid: Grid) -> list[Placement]:
    """Every candidate of every empty cell."""
    return [(*cell, digit) for cell, digits in all_candidates(grid).items() for digit in digits]


def completions(grid: Grid, allowed: list[Placement]) -> Iterator[Grid]:
    """The solutions of a valid grid that use only the `allowed` candidates, tried in that order."""
    size = len(grid)
    fixed = givens(grid)
    # The givens are rows chosen in advance, so the search leaves their columns out.
    covered = {column for given in fixed for column in _columns(given, size)}
    uncovered = [column for column in range(4 * size * size) if column not in covered]
    renumbered = {column: index for index, column in enumerate(uncovered)}
    rows = [[renumbered[column] for column in _columns(option, size)] for option in allowed]
    return (
        from_placements(fixed + [allowed[index] for index in cover], size)
        for cover in covers(len(uncovered), rows)
    )


def _columns(placement: Placement, size: int) -> list[int]:
    row, col, digit = placement
    in_units = [(size + unit) * size + digit - 1 for unit in units_of(size)[row, col]]
    return [row * size + col, *in_units]
