"""The fewest clues: the search that proved 17 for 9×9, on a grid small enough to finish.

Clues determine a solution only if they hit each of its unavoidable sets.
"""

from collections.abc import Iterator
from itertools import combinations, count

from ..backtracking import explore
from .grid import Cell, Grid, box_shape, cells, from_placements, require_int, require_solved
from .solver import count_solutions
from .symmetry import grid_classes
from .uniqueness import unavoidable_sets

# The cells chosen, the cells that may still be, and the sets that are not yet hit.
PartialHit = tuple[list[Cell], list[Cell], list[list[Cell]]]


def puzzles_with_clues(solution: Grid, n_clues: int) -> Iterator[Grid]:
    """Yield each puzzle of exactly `n_clues` givens that has only this solution.

    It lists the hitting sets of the two-digit unavoidable sets, and solves each, since other
    sets may have been missed. O(C(N², n_clues)) searches: only 4×4 finishes in general.

    >>> solution = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    >>> [len(list(puzzles_with_clues(solution, n_clues))) for n_clues in (3, 4)]
    [0, 12]
    """
    size = require_solved(solution)
    require_int("n_clues", n_clues, 0, size * size)
    puzzles = (
        from_placements([(row, col, solution[row][col]) for row, col in clues], size)
        for clues in _hitting_sets(unavoidable_sets(solution, min(2, size)), cells(size), n_clues)
    )
    return (puzzle for puzzle in puzzles if count_solutions(puzzle, 2) == 1)


def fewest_clues(size: int) -> int:
    """Find the fewest givens of any puzzle with one solution; sizes above 4 are refused.

    Symmetries keep the number of clues, so it searches one grid of each class, for 0 clues,
    then 1, and so on.

    >>> fewest_clues(4)
    4
    """
    box_shape(size)
    if size > 4:
        raise ValueError(f"size must be at most 4 to try every set of clues, not {size}")
    grids = [grid for grid, _ in grid_classes(size)]
    return next(n for n in count() if any(any(puzzles_with_clues(grid, n)) for grid in grids))


def _hitting_sets(sets: list[list[Cell]], universe: list[Cell], n: int) -> Iterator[list[Cell]]:
    """Each choice of exactly n cells that meets all the sets, once."""

    def extensions(partial: PartialHit) -> Iterator[PartialHit]:
        chosen, free, unhit = partial
        if not unhit or len(chosen) == n:
            return
        for cell in unhit[0]:
            if cell in free:
                # Later branches leave this cell out, so no choice is reached twice.
                free = [other for other in free if other != cell]
                yield [*chosen, cell], free, [missed for missed in unhit if cell not in missed]

    root: PartialHit = ([], universe, sets)
    for chosen, free, unhit in explore(root, extensions):
        if not unhit:
            for padding in combinations(free, n - len(chosen)):
                yield [*chosen, *padding]
