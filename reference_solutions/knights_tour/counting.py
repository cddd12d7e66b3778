"""Counting tours without listing them, by merging partial tours that have the same future.

Squares are numbered in reading order here.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations, product

from .board import Square, check_board, check_square, knight_graph

# What is known of a square while edges are chosen: _FULL if it has both of its edges, its own
# number if it has none, or else the number of the far end of the fragment that ends on it.
_FULL = -1
Frontier = tuple[int, ...]  # That, for the current square and all those that it can reach ahead.
Targets = tuple[int, ...]  # The later squares that the current one gets edges to.


def count_tours(rows: int, cols: int, start: Square) -> int:
    """Count the tours from a square, remembering the count for each (square, set of free squares).

    Exponential in the squares, in time and memory: 6×6 is about the limit.

    >>> count_tours(5, 5, (0, 0)), count_tours(5, 5, (0, 1))
    (304, 0)
    """
    check_square(rows, cols, start)
    return _tour_counter(rows, cols)(start[0] * cols + start[1])


def count_all_tours(rows: int, cols: int) -> int:
    """Count the directed tours from all squares: `count_tours` once for each set of mirror images.

    Exponential in the squares, in time and memory: 6×6 is about the limit.

    >>> count_all_tours(3, 4)
    16
    """
    check_board(rows, cols)
    tours_from = _tour_counter(rows, cols)
    total = 0
    for row, col in product(range(rows), range(cols)):
        row, col = min(row, rows - 1 - row), min(col, cols - 1 - col)
        if rows == cols and row > col:
            row, col = col, row
        total += tours_from(row * cols + col)
    return total


def count_closed_tours(rows: int, cols: int) -> int:
    """Count the closed tours, each once whatever its start and direction.

    Give each square its two edges in turn. Only how the fragments end in the next two rows matters
    from then on, so the number of states is exponential in the shorter side alone.

    >>> count_closed_tours(3, 10), count_closed_tours(5, 6)
    (16, 8)
    """
    check_board(rows, cols)
    width, height = sorted((rows, cols))
    graph = _numbered_graph(height, width)
    reach = 2 * width + 2

    def untouched(square: int) -> int:
        return square if square < len(graph) else _FULL

    tours = 0
    frontiers = Counter([tuple(map(untouched, range(reach)))])
    for square, neighbours in enumerate(graph):
        chances = {
            other: sum(later > square for later in graph[other])
            for other in neighbours
            if other > square
        }
        entering = untouched(square + reach)
        following: Counter[Frontier] = Counter()
        for frontier, ways in frontiers.items():
            for targets in _edge_choices(frontier, square, chances):
                ends = [*frontier, entering]
                if not _join(ends, square, targets):
                    following[tuple(ends[1:])] += ways
                elif ends.count(_FULL) == len(ends):
                    tours += ways
        frontiers = following
    return tours


def _edge_choices(frontier: Frontier, square: int, chances: dict[int, int]) -> list[Targets]:
    """List the ways to fill a square. `chances` counts each later neighbour's other options."""
    forced, optional = [], []
    for other, edges_left in chances.items():
        missing = _missing_edges(frontier[other - square], other)
        if missing > edges_left:
            forced.append(other)  # Without this edge it could never get its two.
        elif missing:
            optional.append(other)
    spare = _missing_edges(frontier[0], square) - len(forced)
    return [(*forced, *rest) for rest in combinations(optional, spare)] if spare >= 0 else []


def _missing_edges(known: int, square: int) -> int:
    return 0 if known == _FULL else 2 if known == square else 1


def _join(ends: list[int], square: int, targets: Targets) -> bool:
    """Add edges from the frontier's first square, and say whether they closed a cycle."""
    closed = False
    for target in targets:
        near_end, far_end = ends[0], ends[target - square]
        ends[0] = ends[target - square] = _FULL
        closed = near_end == target  # Only a square's second edge can do this.
        if not closed:
            ends[near_end - square], ends[far_end - square] = far_end, near_end
    return closed


def _tour_counter(rows: int, cols: int) -> Callable[[int], int]:
    graph = _numbered_graph(rows, cols)
    masks = [sum(1 << other for other in neighbours) for neighbours in graph]

    def is_hopeless(square: int, free: int) -> bool:
        """A free square with one way in or out must come last, and only one square can."""
        usable = free | 1 << square
        dead_ends = 0
        for other, mask in enumerate(masks):
            if free >> other & 1 and (mask & usable).bit_count() < 2:
                dead_ends += 1
                if dead_ends == 2 or not mask & usable:
                    return True
        return False

    @cache
    def completions(square: int, free: int) -> int:
        if not free:
            return 1
        if is_hopeless(square, free):
            return 0
        return sum(
            completions(other, free ^ 1 << other) for other in graph[square] if free >> other & 1
        )

    every_square = (1 << len(graph)) - 1
    return lambda start: completions(start, every_square ^ 1 << start)


def _numbered_graph(rows: int, cols: int) -> list[list[int]]:
    return [
        [row * cols + col for row, col in neighbours]
        for neighbours in knight_graph(rows, cols).values()
    ]
