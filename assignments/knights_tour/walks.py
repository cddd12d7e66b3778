"""Legal paths, for `warnsdorff_choices`."""

from collections.abc import Iterable, Iterator
from random import Random

from hypothesis import strategies as st

from grader.strategies import boards_with_square
from reference_solutions.backtracking import explore
from reference_solutions.knights_tour import moves

from .boards import MAX_SIDE, Board, Path, Square, both_ways, with_every_square
from .near_tours import BoardWithPath, random_tour


def first_squares(boards: Iterable[Board]) -> list[BoardWithPath]:
    return [(rows, cols, [start]) for rows, cols, start in with_every_square(boards)]


def every_walk(boards: Iterable[Board]) -> Iterator[BoardWithPath]:
    for first in first_squares(boards):
        yield from explore(first, _longer_walks)


def walks() -> st.SearchStrategy[BoardWithPath]:
    """Walks that take the numbered turning at each square, until they are stuck."""
    turnings = st.lists(st.integers(0, 7), min_size=1, max_size=40)
    return st.builds(_follow, boards_with_square(min_side=3, max_side=MAX_SIDE), turnings)


def wanderings(random: Random) -> Iterator[BoardWithPath]:
    """Random walks, stopped at any point."""
    for _ in range(200):
        rows, cols, path = _until_stuck(random)
        yield rows, cols, path[: random.randint(1, len(path))]


def last_steps(random: Random) -> Iterator[BoardWithPath]:
    """Random walks at their dead end, and just before, where a choice has no onward move."""
    for _ in range(60):
        rows, cols, path = _until_stuck(random)
        for length in range(max(1, len(path) - 2), len(path) + 1):
            yield rows, cols, path[:length]


def along_tours(random: Random) -> Iterator[BoardWithPath]:
    """Tours in the making, which fill the board as no random walk does."""
    for rows, cols in [(5, 5), (6, 6), (8, 8), *both_ways([(3, 12), (5, 6), (7, 11)]), (12, 12)]:
        tour = random_tour(rows, cols, random)
        for length in range(1, len(tour) + 1):
            yield rows, cols, tour[:length]


def _longer_walks(walk: BoardWithPath) -> list[BoardWithPath]:
    rows, cols, path = walk
    return [(rows, cols, [*path, square]) for square in _free_moves(rows, cols, path)]


def _until_stuck(random: Random) -> BoardWithPath:
    rows, cols = random.randint(2, MAX_SIDE), random.randint(2, MAX_SIDE)
    start = random.randrange(rows), random.randrange(cols)
    return _follow((rows, cols, start), (random.randrange(840) for _ in range(rows * cols)))


def _follow(board: tuple[int, int, Square], turnings: Iterable[int]) -> BoardWithPath:
    rows, cols, start = board
    path = [start]
    for turning in turnings:
        if not (free := _free_moves(rows, cols, path)):
            break
        path.append(free[turning % len(free)])
    return rows, cols, path


def _free_moves(rows: int, cols: int, path: Path) -> list[Square]:
    return [square for square in moves(rows, cols, path[-1]) if square not in path]
