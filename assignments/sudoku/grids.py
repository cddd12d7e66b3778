"""Making grids, and changing them. Nothing here changes its arguments."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from math import isqrt
from random import Random

from reference_solutions.sudoku import random_grid, solutions

Grid = list[list[int]]
Cell = tuple[int, int]
Placement = tuple[int, int, int]  # Row, column and digit.


def cells(size: int) -> list[Cell]:
    return list(product(range(size), range(size)))


def givens(grid: Grid) -> list[Cell]:
    return [(row, col) for row, col in cells(len(grid)) if grid[row][col]]


def blanks(grid: Grid) -> list[Cell]:
    return [(row, col) for row, col in cells(len(grid)) if not grid[row][col]]


def empty(size: int) -> Grid:
    return [[0] * size for _ in range(size)]


def placed(grid: Grid, placements: Iterable[Placement]) -> Grid:
    copy = [list(row) for row in grid]
    for row, col, digit in placements:
        copy[row][col] = digit
    return copy


def blanked(grid: Grid, chosen: Iterable[Cell]) -> Grid:
    return placed(grid, ((row, col, 0) for row, col in chosen))


def thinned(random: Random, grid: Grid, keep: int) -> Grid:
    """Keep that many of the givens."""
    filled = givens(grid)
    return blanked(grid, random.sample(filled, len(filled) - keep))


def transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def half_turned(grid: Grid) -> Grid:
    return [row[::-1] for row in grid[::-1]]


def relabelled(grid: Grid, digits: Sequence[int]) -> Grid:
    """Write digits[0] for 1, digits[1] for 2, and so on."""
    return [[digit and digits[digit - 1] for digit in row] for row in grid]


def shuffled_digits(random: Random, size: int) -> list[int]:
    return random.sample(range(1, size + 1), size)


def disguised(random: Random, grid: Grid) -> Grid:
    """The same puzzle under a random symmetry."""
    rows, cols = _shuffled_lines(random, len(grid)), _shuffled_lines(random, len(grid))
    grid = [[grid[row][col] for col in cols] for row in rows]
    grid = transposed(grid) if random.random() < 0.5 else grid
    return relabelled(grid, shuffled_digits(random, len(grid)))


@cache
def stock_of_solved(size: int) -> list[Grid]:
    """All 288 small grids, or a few large ones."""
    return list(solutions(empty(4))) if size == 4 else [random_grid(9, seed) for seed in range(12)]


def solved(random: Random, size: int) -> Grid:
    return disguised(random, random.choice(stock_of_solved(size)))


def fits(grid: Grid, row: int, col: int, digit: int) -> bool:
    """Whether the cell is empty, and the digit is new to its row, column and box."""
    side = isqrt(len(grid))
    top, left = row - row % side, col - col % side
    return not (
        grid[row][col]
        or digit in grid[row]
        or any(line[col] == digit for line in grid)
        or any(digit in line[left : left + side] for line in grid[top : top + side])
    )


def placed_where_fitting(grid: Grid, placements: Iterable[Placement]) -> Grid:
    """Skip each placement that would conflict. What comes out is valid, but often unsolvable."""
    copy = placed(grid, ())
    for row, col, digit in placements:
        if fits(copy, row, col, digit):
            copy[row][col] = digit
    return copy


def scattered(random: Random, size: int, attempts: int) -> Grid:
    places = random.choices(cells(size), k=attempts)
    return placed_where_fitting(empty(size), ((*cell, random.randint(1, size)) for cell in places))


def spoiled(random: Random, size: int) -> list[Grid]:
    """Full grids that break one rule alone: rows, columns, or boxes."""
    side = isqrt(size)
    grid = solved(random, size)
    top, col = side * random.randrange(side), random.randrange(size)
    a, b = random.sample(range(top, top + side), 2)
    bad_rows = placed(grid, [(a, col, grid[b][col]), (b, col, grid[a][col])])
    far = random.choice([row for row in range(size) if row // side != a // side])
    bad_boxes = placed(grid, ())
    bad_boxes[a], bad_boxes[far] = bad_boxes[far], bad_boxes[a]
    return [bad_rows, transposed(bad_rows), disguised(random, bad_boxes)]


def _shuffled_lines(random: Random, size: int) -> list[int]:
    side = isqrt(size)
    bands = random.sample(range(side), side)
    return [band * side + line for band in bands for line in random.sample(range(side), side)]
