"""Inputs for the correctness checks of `solve`, `count_solutions` and `minimize`.

A search of a 4×4 grid is always short. Every 9×9 grid with more than a few blanks is screened.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, islice, product
from random import Random

from hypothesis import strategies as st

from reference_solutions.sudoku import (
    candidates,
    count_solutions,
    fill_singles,
    is_valid,
    parse_grid,
    solve,
)

from . import grids, puzzles
from .grids import Grid, blanked, cells, empty, placed, solved, thinned
from .screening import is_quick, screened

MAX_LIMIT = 300


def small_grids(random: Random) -> Iterator[Grid]:
    """Valid 4×4 grids with no solution, one or many, from empty to full."""
    yield empty(4)
    for keep in [*range(1, 17), *[3, 4, 5, 6] * 12]:
        yield thinned(random, solved(random, 4), keep)
    for attempts in [*range(3, 10)] * 9 + [30, 60]:
        yield grids.scattered(random, 4, attempts)


def conflicts(random: Random) -> Iterator[Grid]:
    """Grids whose blanks can all be filled although their givens conflict, and some sound ones."""
    for size, holes in [*product([4], [0, 1, 2, 4] * 3), *product([9], [0, 1, 3, 8, 15] * 2)]:
        for grid in (*grids.spoiled(random, size), solved(random, size)):
            yield thinned(random, grid, size * size - holes)
    for size in (4, 9):
        grid = solved(random, size)
        for row, col in [(0, 0), (size - 1, size - 1), random.choice(cells(size))]:
            yield placed(grid, [(row, col, grid[row][col] % size + 1)])
    for row, col in [(0, 3), (3, 0), (1, 1)]:
        yield placed(empty(4), [(0, 0, 1), (row, col, 1)])


def nine_by_nine(random: Random) -> Iterator[Grid]:
    """Ordinary puzzles, ones that only the box rule decides, and ones with a wrong given."""
    for keep in (80, 72, 60, 50, 45, 42, 40, 38):
        yield _screened(partial(thinned, random, solved(random, 9), keep), steps=150)
    for _ in range(10):
        yield from _blanked_rectangles(random)
    for keep in (60, 50, 45, 40):
        yield _screened(partial(_with_a_wrong_given, random, keep), steps=150)


def guessing(random: Random) -> Iterator[Grid]:
    """Puzzles on which singles run out, with one solution, none and several."""
    for index, text in enumerate(random.sample(puzzles.NEED_GUESSES, 6)):
        puzzle = parse_grid(text)
        if index == 0:
            puzzle = _with_a_given_too_few(random, puzzle)
        if index in (1, 2):
            puzzle = _with_a_hidden_flaw(random, puzzle)
        yield _screened(partial(grids.disguised, random, puzzle), steps=1600)


def three_way_guesses(random: Random) -> Iterator[Grid]:
    """The best cell needs its third candidate, from either end of the grid and of the digits."""
    for text, digits in zip(
        random.sample(puzzles.THREE_WAY_GUESSES, 2), (range(1, 10), range(9, 0, -1)), strict=True
    ):
        grid = grids.relabelled(parse_grid(text), digits)
        yield from (grid, grids.half_turned(grid))


def sparse(random: Random, limit: int) -> Iterator[Grid]:
    """Grids with far too many solutions to list."""
    yield empty(9)
    yield _screened(lambda: thinned(random, solved(random, 9), 9), limit=limit, steps=500)


def with_limits_to_spare(chosen: Iterable[Grid]) -> list[tuple[Grid, int]]:
    return [(grid, MAX_LIMIT) for grid in chosen]


def with_any_limits(random: Random, chosen: Iterable[Grid]) -> list[tuple[Grid, int]]:
    return [(grid, random.choice((1, 2, 2, 10, MAX_LIMIT))) for grid in chosen]


def close_limits(random: Random) -> Iterator[tuple[Grid, int]]:
    """Limits at, just under and just over the count, and well under it."""
    yield from ((empty(4), limit) for limit in (1, 2, 7, 100, 287, 288))
    for keep in [2, *[3, 4, 5] * 5, 15, 16]:
        grid = thinned(random, solved(random, 4), keep)
        count = count_solutions(grid, MAX_LIMIT)
        for limit in (1, 2, random.randint(1, count), count - 1, count, count + 1):
            yield grid, max(limit, 1)


def many_solutions(random: Random) -> Iterator[tuple[Grid, int]]:
    """Blanking every 1, 2 and 3 leaves many solutions and few dead ends."""

    def without_digits(count: int) -> Grid:
        grid = solved(random, 9)
        return blanked(grid, [(row, col) for row, col in cells(9) if grid[row][col] <= count])

    yield without_digits(2), MAX_LIMIT
    yield _screened(partial(without_digits, 3), steps=1200), MAX_LIMIT
    yield empty(9), MAX_LIMIT


def unique_puzzles(random: Random, sizes: Iterable[int]) -> Iterator[Grid]:
    """For each size, a 4×4 puzzle with that many givens and one solution."""
    for keep in sizes:
        while not _is_unique(grid := thinned(random, solved(random, 4), keep)):
            pass
        yield grid


def holed_grids(size: int) -> st.SearchStrategy[Grid]:
    """A solved grid, less some cells, and perhaps with one digit changed."""
    changes = [(*cell, digit) for cell in cells(size) for digit in range(1, size + 1)]
    return st.builds(
        placed, _solvable_grids(size), st.lists(st.sampled_from(changes), max_size=1)
    ).filter(lambda grid: size == 4 or is_quick(grid, limit=MAX_LIMIT, steps=100))


def unique_grids() -> st.SearchStrategy[Grid]:
    """Givens are added in a drawn order until one solution is left, and then up to two more."""

    def build(solution: Grid, order: list[grids.Cell], spare: int) -> Grid:
        needed = next(n for n in range(4, 17) if _is_unique(blanked(solution, order[n:])))
        return blanked(solution, order[needed + spare :])

    solutions = st.sampled_from(grids.stock_of_solved(4))
    return st.builds(build, solutions, st.permutations(cells(4)), st.integers(0, 2))


def _solvable_grids(size: int) -> st.SearchStrategy[Grid]:
    holes = st.lists(st.sampled_from(cells(size)), max_size=24)
    return st.builds(blanked, st.sampled_from(grids.stock_of_solved(size)), holes)


def _screened(make: Callable[[], Grid], *, limit: int = MAX_LIMIT, steps: int) -> Grid:
    return screened(make, partial(is_quick, limit=limit), steps=steps)


def _is_unique(grid: Grid) -> bool:
    return count_solutions(grid, 2) == 1


def _blanked_rectangles(random: Random) -> Iterator[Grid]:
    """Blank an a b / b a rectangle: over two boxes it has two solutions, and over four, one."""
    grid = solved(random, 9)
    pairs = list(combinations(range(9), 2))
    by_boxes = {}
    for (top, bottom), (left, right) in product(pairs, pairs):
        if grid[top][left] == grid[bottom][right] and grid[top][right] == grid[bottom][left]:
            corners = list(product((top, bottom), (left, right)))
            by_boxes[len({(row // 3, col // 3) for row, col in corners})] = corners
    for corners in by_boxes.values():
        yield blanked(grid, corners)


def _with_a_wrong_given(random: Random, keep: int) -> Grid:
    """A valid grid that has no solution."""
    while True:
        grid = thinned(random, solved(random, 9), keep)
        grid = placed(grid, [(*random.choice(grids.blanks(grid)), random.randint(1, 9))])
        if is_valid(grid) and solve(grid) is None:
            return grid


def _with_a_given_too_few(random: Random, puzzle: Grid) -> Grid:
    """A grid that has several solutions, but only just."""
    grid = fill_singles(puzzle)
    while _is_unique(grid):
        grid = blanked(grid, [random.choice(grids.givens(grid))])
    return grid


def _with_a_hidden_flaw(random: Random, puzzle: Grid) -> Grid:
    """Add a wrong given after which singles get little further, so it takes a search to refute."""
    stalled = fill_singles(puzzle)
    options = [(*cell, d) for cell in grids.blanks(stalled) for d in candidates(stalled, cell)]
    random.shuffle(options)
    flawed = (placed(stalled, [option]) for option in options)
    unsolvable = islice((grid for grid in flawed if solve(grid) is None), 5)
    return max(unsolvable, key=lambda grid: len(grids.blanks(fill_singles(grid))))
