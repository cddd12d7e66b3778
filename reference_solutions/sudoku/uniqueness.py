"""What a puzzle needs to have one solution: enough digits, and a given in each unavoidable set.

A set of cells is unavoidable in a solution if its digits can be rearranged into another one.
"""

from collections.abc import Iterator
from itertools import combinations

from .grid import (
    EMPTY,
    Cell,
    Grid,
    Placement,
    cells,
    givens,
    require_grid,
    require_int,
    require_solved,
    units_of,
)
from .singles import all_candidates
from .solver import require_unique, solutions


def has_enough_digits(grid: Grid) -> bool:
    """Tell whether the givens show N − 1 distinct digits, as a unique solution requires. O(N²).

    Two digits that are both absent could trade places throughout any solution.

    >>> has_enough_digits([[1, 0, 0, 0], [0, 0, 0, 2], [0, 0, 1, 0], [0, 2, 0, 0]])
    False
    """
    size = require_grid(grid)
    return len({digit for _, _, digit in givens(grid)}) >= size - 1


def unavoidable_rectangles(solution: Grid) -> list[list[Cell]]:
    """List the rectangles that hold a b / b a in exactly two boxes, so a and b can swap. O(N⁴).

    These are the smallest unavoidable sets.

    >>> unavoidable_rectangles([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]])[0]
    [(0, 0), (0, 2), (1, 0), (1, 2)]
    """
    found = []
    for corners in _two_box_rectangles(require_solved(solution)):
        top_left, top_right, bottom_left, bottom_right = (solution[r][c] for r, c in corners)
        if top_left == bottom_right and top_right == bottom_left:
            found.append(corners)
    return found


def unique_rectangle_eliminations(grid: Grid) -> list[Placement]:
    """List the candidates that would complete an unavoidable rectangle with no given in it.

    If three corners have just the candidates a and b, the fourth holds neither. That is sound
    only with exactly one solution, so other grids are refused. O(N⁴), after that one search.

    >>> from reference_solutions.sudoku import parse_grid
    >>> unique_rectangle_eliminations(parse_grid("..1. .... 1..2 .23."))
    [(1, 1, 3), (1, 1, 4)]
    """
    require_unique(grid)
    options = all_candidates(grid)
    found: set[Placement] = set()
    for corners in _two_box_rectangles(len(grid)):
        if not all(corner in options for corner in corners):
            continue
        for fourth in corners:
            pair, second, third = (options[corner] for corner in corners if corner != fourth)
            if len(pair) == 2 and pair == second == third:
                found.update((*fourth, digit) for digit in pair if digit in options[fourth])
    return sorted(found)


def unavoidable_sets(solution: Grid, n_digits: int) -> list[list[Cell]]:
    """List the minimal unavoidable sets that hold at most `n_digits` digits, smallest first.

    Erase each choice of digits, and see where the other solutions differ. That is C(N, n_digits)
    full searches, each growing steeply with `n_digits`: on 9×9, only 2 and 3 are quick.

    >>> solution = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    >>> [len(found) for found in unavoidable_sets(solution, 2)]
    [4, 4, 4, 4, 4, 4, 4, 4, 8, 8]
    """
    size = require_solved(solution)
    require_int("n_digits", n_digits, 1, size)
    differences = set()
    for erased in combinations(range(1, size + 1), n_digits):
        puzzle = [[EMPTY if digit in erased else digit for digit in row] for row in solution]
        for other in solutions(puzzle):
            if changed := frozenset(
                (r, c) for r, c in cells(size) if other[r][c] != solution[r][c]
            ):
                differences.add(changed)
    minimal: list[frozenset[Cell]] = []
    for changed in sorted(differences, key=lambda changed: (len(changed), sorted(changed))):
        if not any(smaller < changed for smaller in minimal):
            minimal.append(changed)
    return [sorted(changed) for changed in minimal]


def _two_box_rectangles(size: int) -> Iterator[list[Cell]]:
    # Across four boxes, a swap would change what each box holds.
    for rows in combinations(range(size), 2):
        for cols in combinations(range(size), 2):
            corners = [(row, col) for row in rows for col in cols]
            if len({units_of(size)[corner][2] for corner in corners}) == 2:
                yield corners
