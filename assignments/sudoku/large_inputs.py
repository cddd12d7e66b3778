"""Inputs for the efficiency checks, from the screened puzzles of puzzles.py."""

from random import Random

from reference_solutions.sudoku import cover_matrix, parse_grid, solve

from . import grids, puzzles
from .cover_inputs import Matrix
from .grids import Grid
from .screening import (
    is_quick_by_fewest_candidates,
    is_quick_to_minimize,
    is_quick_to_minimize_with_restarts,
    screened,
)


def hard(random: Random) -> dict[str, Grid]:
    """Against the first empty cell with the digits upwards, then downwards; then the last cell."""
    first, second, third = map(parse_grid, random.sample(puzzles.HARD, 3))
    return {
        "a hard puzzle": _opening_with(random, first, [9, 8, 7]),
        "another hard puzzle": _opening_with(random, second, [1, 2, 3]),
        "a third hard puzzle": grids.half_turned(_opening_with(random, third, [9, 8, 7])),
    }


def seventeen_clues(random: Random) -> dict[str, Grid]:
    """Only one, since even the fewest candidates need hundreds of steps for it."""
    puzzle = parse_grid(puzzles.SEVENTEEN_CLUES[0])
    while True:
        grid = _opening_with(random, puzzle, [9, 8, 7])
        if is_quick_by_fewest_candidates(grid, steps=470):
            return {"a 17-clue puzzle": grid}


def sparse_with_spare_givens(random: Random) -> dict[str, Grid]:
    """Proving that a given is spare takes a whole search, so the digits' order does not matter."""

    def make() -> Grid:
        puzzle = parse_grid(random.choice(puzzles.SPARSE_WITH_SPARE_GIVENS))
        return grids.relabelled(puzzle, grids.shuffled_digits(random, 9))

    return _by_givens(screened(make, is_quick_to_minimize, steps=2400))


def fuller_with_spare_givens(random: Random) -> dict[str, Grid]:
    def one_of(table: list[str]) -> Grid:
        return screened(
            lambda: grids.disguised(random, parse_grid(random.choice(table))),
            is_quick_to_minimize_with_restarts,
            steps=6500,
        )

    return _by_givens(
        one_of(puzzles.MIDDLING_WITH_SPARE_GIVENS), one_of(puzzles.FULLER_WITH_SPARE_GIVENS)
    )


def sudoku_matrices(random: Random) -> dict[str, Matrix]:
    """The first has its cells' columns first, in reading order. The second is in no order."""
    first, second = map(parse_grid, random.sample(puzzles.SEVENTEEN_CLUES, 2))
    n_columns, in_order, _ = cover_matrix(_opening_with(random, first, [9, 8, 7]))
    _, rows, _ = cover_matrix(second)
    columns = random.sample(range(n_columns), n_columns)
    shuffled = [sorted(columns[column] for column in row) for row in random.sample(rows, len(rows))]
    return {
        "the matrix of a 17-clue puzzle": (n_columns, in_order),
        "the matrix of another, with its rows and columns shuffled": (n_columns, shuffled),
    }


def last_column_bare(n_columns: int, _: Random) -> Matrix:
    """Each pair of columns has two covers. Only a search that looks ahead does not try them all."""
    pairs = range(0, n_columns - 1, 2)
    return n_columns, [row for c in pairs for row in ([c], [c + 1], [c, c + 1])]


def _opening_with(random: Random, puzzle: Grid, opening: list[int]) -> Grid:
    """Relabel at random, but so that the solution has these digits in the first blanks."""
    solution = solve(puzzle)
    if solution is None:
        raise ValueError("the puzzle has no solution")
    as_met = [solution[row][col] for row, col in grids.blanks(puzzle)]
    others = [digit for digit in grids.shuffled_digits(random, 9) if digit not in opening]
    label = dict(zip(dict.fromkeys(as_met), opening + others, strict=True))
    return grids.relabelled(puzzle, [label[digit] for digit in range(1, 10)])


def _by_givens(*chosen: Grid) -> dict[str, Grid]:
    return {f"a 9×9 puzzle with {len(grids.givens(grid))} givens": grid for grid in chosen}
