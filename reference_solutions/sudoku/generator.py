"""Making puzzles: fill a grid at random, then remove every given that is not needed."""

from random import Random

from .grid import EMPTY, Grid, Placement, box_shape, from_placements, givens
from .solver import completions, open_placements, require_unique


def minimize(grid: Grid) -> Grid:
    """Drop givens in reading order while one solution remains. One search for each given.

    The grid must have exactly one solution. The result is minimal, not minimum: no given can
    go, yet another order of removal may leave fewer.

    >>> minimize([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]])
    [[0, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 3], [0, 3, 2, 0]]
    """
    require_unique(grid)
    return _remove_unneeded(givens(grid), len(grid))


def random_grid(size: int, seed: int) -> Grid:
    """Solve the empty grid, trying placements in random order. One search.

    Any grid can come out, though not all are equally likely.

    >>> sorted(random_grid(6, seed=1)[0])
    [1, 2, 3, 4, 5, 6]
    """
    return _fill(size, Random(seed))


def generate_puzzle(size: int, seed: int) -> Grid:
    """Make a minimal puzzle: empty a random grid in random order. One search for each cell.

    Proving a sparse 16×16 puzzle unique is hard, so sizes above 12 are very slow.

    >>> puzzle = generate_puzzle(6, seed=1)
    >>> minimize(puzzle) == puzzle
    True
    """
    random = Random(seed)
    clues = givens(_fill(size, random))
    random.shuffle(clues)
    return _remove_unneeded(clues, size)


def _fill(size: int, random: Random) -> Grid:
    box_shape(size)
    empty = from_placements([], size)
    placements = open_placements(empty)
    random.shuffle(placements)
    return next(completions(empty, placements))


def _remove_unneeded(clues: list[Placement], size: int) -> Grid:
    # One pass is enough: a clue that is needed now is still needed among fewer clues.
    puzzle = from_placements(clues, size)
    for clue in clues:
        row, col, digit = clue
        puzzle[row][col] = EMPTY
        # A second solution would have to differ in this very cell.
        others = [placement for placement in open_placements(puzzle) if placement != clue]
        if any(completions(puzzle, others)):
            puzzle[row][col] = digit
    return puzzle
