"""Inputs for the functions that apply the rules, and do not search."""

from collections.abc import Iterator
from itertools import combinations, product
from math import isqrt
from random import Random

from hypothesis import strategies as st

from reference_solutions.sudoku import neighbours

from . import grids
from .grids import Cell, Grid, blanked, cells, empty, placed, solved, thinned


def every_cell(size: int) -> list[tuple[int, Cell]]:
    return [(size, cell) for cell in cells(size)]


def pairs_of_equal_digits(size: int) -> Iterator[Grid]:
    """Every two cells that are neighbours, and every two that are a near miss."""
    side = isqrt(size)
    for index, (a, b) in enumerate(combinations(cells(size), 2)):
        close = abs(a[0] - b[0]) < side and abs(a[1] - b[1]) < side
        if size == 4 or close or a[0] == b[0] or a[1] == b[1] or a == b[::-1]:
            digit = 1 + index % size
            yield placed(empty(size), [(*a, digit), (*b, digit)])


def nearly_valid(random: Random) -> Iterator[Grid]:
    """Valid grids, solvable or not, and the same with one pair of cells in conflict."""
    for size, _ in product((4, 9), range(45)):
        area = size * size
        unsolvable = grids.scattered(random, size, random.randint(area // 2, 5 * area))
        solvable = thinned(random, solved(random, size), random.randint(2, area - 1))
        grid = random.choice([unsolvable, solvable])
        yield grid
        row, col = random.choice(grids.givens(grid))
        cell = random.choice(neighbours(size, (row, col)))
        others = [(r, c) for r, c in neighbours(size, cell) if grid[r][c] == grid[row][col]]
        yield placed(blanked(grid, set(others) - {(row, col)}), [(*cell, grid[row][col])])
    for size in (4, 9):
        yield placed(empty(size), [(0, 0, size), (0, 2, size), (0, size - 1, size)])


def full_grids(random: Random) -> Iterator[Grid]:
    for size in (4, 9):
        yield [[size // 2 + 1] * size for _ in range(size)]
        yield [[1 + (row + col) % size for col in range(size)] for row in range(size)]
        for _ in range(12):
            grid = solved(random, size)
            yield grid
            yield from grids.spoiled(random, size)
            yield placed(grid, [(*random.choice(cells(size)), random.randint(1, size))])
            yield _with_the_same_sums(random, grid)


def one_given_and_a_cell() -> Iterator[tuple[Grid, Cell]]:
    yield empty(4), (0, 0)
    for index, (given, cell) in enumerate(product(cells(4), cells(4))):
        if given != cell:
            yield placed(empty(4), [(*given, 1 + index // 3 % 4)]), cell


def each_neighbour_matters(random: Random) -> Iterator[tuple[Grid, Cell]]:
    """For each cell of a 9×9 grid, each neighbour in turn is the only one to hold its digit."""
    yield empty(9), (8, 8)
    for cell in cells(9):
        near = random.sample(neighbours(9, cell), 20)
        far = sorted(set(cells(9)) - {cell, *near})
        for group in (near[:7], near[7:14], near[14:]):
            digits = grids.shuffled_digits(random, 9)
            decoys = [(*place, random.choice(digits[7:])) for place in random.sample(far, 8)]
            holders = [(*place, digit) for place, digit in zip(group, digits, strict=False)]
            yield grids.placed_where_fitting(empty(9), holders + decoys), cell


def crowded_cells(random: Random) -> Iterator[tuple[Grid, Cell]]:
    for size, _ in product((4, 9), range(60)):
        grid = random.choice([_partly_solved, _crowded])(random, size)
        cell = random.choice(grids.blanks(grid) or cells(size))
        yield blanked(grid, [cell]), cell


def up_to_two_givens() -> Iterator[Grid]:
    yield empty(4)
    for a, b in combinations(cells(4), 2):
        yield placed(empty(4), [(*a, 1)])
        for digits in ((4, 4), (2, 3)):
            yield grids.placed_where_fitting(empty(4), [(*a, digits[0]), (*b, digits[1])])


def partly_solved(random: Random, size: int, count: int) -> list[Grid]:
    full = solved(random, size)
    last_cell_open = blanked(full, [(size - 1, size - 1)])
    return [
        empty(size),
        full,
        last_cell_open,
        *(_partly_solved(random, size) for _ in range(count)),
    ]


def dead_ends(random: Random) -> list[Grid]:
    """Valid grids, mostly unsolvable, where a cell can be the only home of several digits."""
    return [_crowded(random, size) for size in [4] * 120 + [9] * 20]


def sparse_grids(size: int) -> st.SearchStrategy[Grid]:
    """Grids whose givens may conflict."""
    return _placements(size).map(lambda placements: placed(empty(size), placements))


def valid_grids(size: int) -> st.SearchStrategy[Grid]:
    return _placements(size).map(lambda chosen: grids.placed_where_fitting(empty(size), chosen))


def empty_cells(size: int) -> st.SearchStrategy[tuple[Grid, Cell]]:
    pairs = st.tuples(valid_grids(size), st.sampled_from(cells(size)))
    return pairs.map(lambda pair: (blanked(pair[0], [pair[1]]), pair[1]))


def _placements(size: int) -> st.SearchStrategy[list[grids.Placement]]:
    options = [(*cell, digit) for digit in range(1, size + 1) for cell in cells(size)]
    return st.lists(st.sampled_from(options), max_size=4 * size)


def _partly_solved(random: Random, size: int) -> Grid:
    area = size * size
    return thinned(random, solved(random, size), random.randint(area // 5, area * 3 // 4))


def _crowded(random: Random, size: int) -> Grid:
    return grids.scattered(random, size, random.randint(size * size // 2, 2 * size * size))


def _with_the_same_sums(random: Random, grid: Grid) -> Grid:
    """Add and subtract 1 around a rectangle in one band, which no row, column or box sum shows."""
    size = len(grid)
    options = [
        [
            (0, a, grid[0][a] + 1),
            (0, b, grid[0][b] - 1),
            (1, a, grid[1][a] - 1),
            (1, b, grid[1][b] + 1),
        ]
        for a, b in cells(size)
        if a != b
    ]
    within = [option for option in options if all(1 <= digit <= size for *_, digit in option)]
    return grids.disguised(random, placed(grid, random.choice(within)))
