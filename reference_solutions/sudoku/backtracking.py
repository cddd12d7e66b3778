"""Backtracking over cells: the first empty one, or the one with the fewest candidates."""

from collections.abc import Iterator

from ..backtracking import explore
from .grid import EMPTY, Grid, givens, is_valid, units_of

Digits = int  # Bit d stands for digit d.
Blank = tuple[int, int, int, int]  # An empty cell's row, column and box units, and its column.


def solve_plain(grid: Grid) -> Grid | None:
    """Solve by trying each candidate of the first empty cell. O(N^blanks), O(N²) a node.

    >>> solve_plain([[1, 0, 0, 0], [0, 0, 0, 2], [0, 0, 4, 0], [0, 3, 0, 0]])
    [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    """
    return _backtrack(grid, fewest_first=False)[0]


def solve_fewest_candidates(grid: Grid) -> Grid | None:
    """Solve by branching on the cell with the fewest candidates. O(N^blanks), O(N²) a node.

    Dead ends show at once and forced cells cost no branching, so the tree is far smaller.

    >>> solve_fewest_candidates([[1, 0, 0, 0], [0, 0, 0, 2], [0, 0, 4, 0], [0, 3, 0, 0]])
    [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    """
    return _backtrack(grid, fewest_first=True)[0]


def count_placements(grid: Grid, *, fewest_first: bool) -> int:
    """Count the digits that either solver writes before it stops, by running it.

    >>> from reference_solutions.sudoku import parse_grid
    >>> grid = parse_grid("..3.2.6..9..3.5..1..18.64....81.29..7......."
    ...                   "8..67.82....26.95..8..2.3..9..5.1.3..")
    >>> count_placements(grid, fewest_first=False), count_placements(grid, fewest_first=True)
    (200, 49)
    """
    return _backtrack(grid, fewest_first=fewest_first)[1]


def _backtrack(grid: Grid, *, fewest_first: bool) -> tuple[Grid | None, int]:
    if not is_valid(grid):  # The search compares new digits only, so it would not notice.
        return None, 0
    size = len(grid)
    filled = [list(row) for row in grid]
    missing: list[Digits] = [(1 << size + 1) - 2] * (3 * size)  # What each unit still lacks.
    for row, col, digit in givens(grid):
        for unit in units_of(size)[row, col]:
            missing[unit] ^= 1 << digit

    def placements(blanks: list[Blank]) -> Iterator[list[Blank]]:
        index = _most_constrained(blanks, missing) if fewest_first else 0
        row, column, box, col = blanks[index]
        options = missing[row] & missing[column] & missing[box]
        while options:
            lowest = options & -options
            options ^= lowest
            filled[row][col] = lowest.bit_length() - 1
            for unit in (row, column, box):
                missing[unit] ^= lowest
            # The search finishes this child's subtree before it resumes here, to undo the move.
            yield blanks[:index] + blanks[index + 1 :]
            for unit in (row, column, box):
                missing[unit] ^= lowest

    root = [(*own, col) for (row, col), own in units_of(size).items() if grid[row][col] == EMPTY]
    placed = 0
    for placed, blanks in enumerate(explore(root, placements)):
        if not blanks:
            return filled, placed
    return None, placed


def _most_constrained(blanks: list[Blank], missing: list[Digits]) -> int:
    best, fewest = 0, len(missing)
    for index, (row, column, box, _) in enumerate(blanks):
        if (count := (missing[row] & missing[column] & missing[box]).bit_count()) < fewest:
            best, fewest = index, count
            if count == 0:
                break
    return best
