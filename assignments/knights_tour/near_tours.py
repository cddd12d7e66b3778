"""Paths for `is_tour`: tours, and near misses that break just one of the rules."""

from collections.abc import Iterator
from itertools import product
from random import Random

from reference_solutions.knights_tour import (
    closed_tour,
    find_tour,
    has_closed_tour,
    has_tour,
    warnsdorff_on_graph,
)

from .boards import BOARDS, Path, Square, both_ways, squares

BoardWithPath = tuple[int, int, Path]

SAMPLE_BOARDS = [*both_ways([(3, 4), (4, 5), (5, 6)]), (5, 5), (8, 8), (12, 12)]
RING = [(0, 0), (1, 2), (2, 0), (0, 1), (2, 2), (1, 0), (0, 2), (2, 1)]  # All of 3×3 but (1, 1).


def random_tour(rows: int, cols: int, random: Random) -> Path:
    while True:
        start = random.randrange(rows), random.randrange(cols)
        if tour := find_tour(rows, cols, start, seed=random.randrange(1000)):
            return tour


def every_tiny_path() -> Iterator[BoardWithPath]:
    """Up to two squares, on the board or near it, for boards of one or two squares."""
    nearby = list(product(range(-1, 3), range(-1, 3)))
    for (rows, cols), length in product([(1, 1), (1, 2), (2, 1)], (0, 1, 2)):
        for path in product(nearby, repeat=length):
            yield rows, cols, list(path)


def every_board(random: Random) -> Iterator[BoardWithPath]:
    """A tour of each board that has one, a closed one too, and the squares in reading order."""
    for rows, cols in BOARDS:
        yield rows, cols, squares(rows, cols)
        if has_tour(rows, cols):
            yield rows, cols, random_tour(rows, cols, random)
        if has_closed_tour(rows, cols):
            yield rows, cols, closed_tour(rows, cols)


def wrong_lengths(random: Random) -> Iterator[BoardWithPath]:
    """Legal moves, but a square too few or too many."""
    yield 3, 3, RING
    for rows, cols in SAMPLE_BOARDS:
        tour = random_tour(rows, cols, random)
        for path in (tour, [], tour[:1], tour[1:], tour[:-1], tour[:-2], [*tour, tour[-2]]):
            yield rows, cols, path
        for outside in _knight_steps(tour[-1]):
            if outside not in tour:
                yield rows, cols, [*tour, outside]
        yield rows, cols, [tour[1], *tour]
        yield rows, cols, [*tour, tour[-1]]
        if has_closed_tour(rows, cols):
            cycle = closed_tour(rows, cols)
            yield rows, cols, [*cycle, cycle[0]]


def repeats(random: Random) -> Iterator[BoardWithPath]:
    """Legal moves and the right length, with a square visited twice in place of another."""
    yield 3, 3, [*RING, RING[0]]
    for rows, cols in SAMPLE_BOARDS:
        tour = random_tour(rows, cols, random)
        yield rows, cols, tour
        for path in (tour, tour[::-1]):
            for again in _knight_steps(path[-2]):
                if again in path[:-2]:
                    yield rows, cols, [*path[:-1], again]
                    yield rows, cols, [again, *path[-2::-1]]
    for rows, cols in [(5, 5), (5, 6), (6, 5)] * 20:
        board = squares(rows, cols)
        missed = board.pop(random.randrange(len(board)))
        twice = random.choice([square for square in board if _same_colour(square, missed)])
        for start in (twice, random.choice(board)):
            if found := _threaded([*board, twice], start, random):
                yield rows, cols, found
        # The same change at the opposite squares leaves every sum of coordinates as in a tour.
        lost, gained = ((rows - 1 - row, cols - 1 - col) for row, col in (missed, twice))
        stops = [*(square for square in board if square != lost), twice, gained]
        if (
            len(stops) == rows * cols
            and twice != lost
            and (found := _threaded(stops, twice, random))
        ):
            yield rows, cols, found


def off_the_board(random: Random) -> Iterator[BoardWithPath]:
    """Legal moves, the right length and no repeat, but not all on this board."""
    for rows, cols in SAMPLE_BOARDS:
        tour = random_tour(rows, cols, random)
        yield rows, cols, tour
        yield cols, rows, tour
        for down, across in ((-1, 0), (1, 0), (0, -1), (0, 1), (1, 1), (-rows, 0), (0, -cols)):
            yield rows, cols, [(row + down, col + across) for row, col in tour]
    for rows, cols in ((5, 6), (6, 5), (6, 6)):
        for stray, missed in _lookalikes(rows, cols):
            board = [square for square in squares(rows, cols) if square != missed]
            for start in (stray, random.choice(board)):
                if path := _threaded([*board, stray], start, random):
                    yield rows, cols, path[:: random.choice((1, -1))]


def bad_steps(random: Random) -> Iterator[BoardWithPath]:
    """Every square once, and one step that is no move: in each position, and of many shapes."""
    for rows, cols in SAMPLE_BOARDS:
        by_position: dict[int, Path] = {}
        by_shape: dict[Square, Path] = {}
        for _ in range(12):
            tour = random_tour(rows, cols, random)
            for cut in range(1, len(tour)):
                (row, col), (end_row, end_col) = tour[cut - 1], tour[-1]
                if (end_row, end_col) not in _knight_steps((row, col)):
                    path = tour[:cut] + tour[cut:][::-1]
                    by_position[cut] = by_shape[end_row - row, end_col - col] = path
                    by_position[len(tour) - cut] = path[::-1]
        paths = [*by_position.values(), *by_shape.values()]
        if rows * cols > 40:  # Long paths are costly to store, and show little that is new.
            ends = [by_position[cut] for cut in (1, rows * cols - 1) if cut in by_position]
            paths = ends + random.sample(paths, 20)
        for path in (tour, *paths):
            yield rows, cols, path


def _lookalikes(rows: int, cols: int) -> Iterator[tuple[Square, Square]]:
    """Squares just off the board, each with one on it that careless indexing mistakes it for."""
    for row, col in product(range(-1, rows + 1), range(-1, cols + 1)):
        if (row in (-1, rows)) != (col in (-1, cols)):
            wrapped = row % rows, col % cols
            flattened = divmod((row * cols + col) % (rows * cols), cols)
            for square in sorted({wrapped, flattened}):
                if _same_colour((row, col), square):  # Or no path could cover the others.
                    yield (row, col), square


def _threaded(stops: list[Square], start: Square, random: Random) -> Path | None:
    """Try to order the stops, which may repeat, so that a knight can follow them."""
    graph = {
        index: [other for other, square in enumerate(stops) if square in steps]
        for index, steps in enumerate(map(_knight_steps, stops))
    }
    for _ in range(5):
        for neighbours in graph.values():
            random.shuffle(neighbours)
        order = warnsdorff_on_graph(graph, stops.index(start))
        if len(order) == len(stops):
            return [stops[index] for index in order]
    return None


def _knight_steps(square: Square) -> list[Square]:
    """Where a knight can go from a square, on a board with no edges."""
    shifts = product((-2, -1, 1, 2), repeat=2)
    return [
        (square[0] + down, square[1] + across) for down, across in shifts if abs(down * across) == 2
    ]


def _same_colour(one: Square, other: Square) -> bool:
    return (sum(one) - sum(other)) % 2 == 0
