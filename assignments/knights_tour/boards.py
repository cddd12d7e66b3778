"""Boards, with a square or without."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

MAX_SIDE = 12
SIDES = range(1, MAX_SIDE + 1)
MAX_CLOSED_SIDE = 1000
LARGE_SIDES = range(5, 41)

Square = tuple[int, int]
Board = tuple[int, int]
Path = list[Square]

BOARDS = list(product(SIDES, SIDES))


def squares(rows: int, cols: int) -> list[Square]:
    return list(product(range(rows), range(cols)))


def with_every_square(boards: Iterable[Board]) -> list[tuple[int, int, Square]]:
    return [(rows, cols, square) for rows, cols in boards for square in squares(rows, cols)]


def both_ways(boards: Iterable[Board]) -> list[Board]:
    return sorted({board for rows, cols in boards for board in ((rows, cols), (cols, rows))})


def with_area(least: int, most: int) -> list[Board]:
    return [(rows, cols) for rows, cols in BOARDS if least <= rows * cols <= most]


def strips(random: Random) -> list[Board]:
    """Every short side that Schwenk's theorem names, and the next few, with long ones."""
    long_sides = [*random.sample(range(41, MAX_CLOSED_SIDE), 20), *range(997, MAX_CLOSED_SIDE + 1)]
    return both_ways(product(range(1, 9), long_sides))


def wide_boards(random: Random) -> Iterator[Board]:
    for _ in range(100):
        yield random.randint(5, MAX_CLOSED_SIDE), random.randint(5, MAX_CLOSED_SIDE)


def every_large_side(random: Random) -> Iterator[Board]:
    """Each side from 8 to 40, as rows and as columns. The other side is short, to save time."""
    for side in LARGE_SIDES[3:]:
        yield side, random.randint(8, 11)
        yield random.randint(8, 11), side
    for _ in range(3):
        yield random.randint(12, 26), random.randint(12, 26)
