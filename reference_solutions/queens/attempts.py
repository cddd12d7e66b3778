"""Four attempts at the queens problem, each of which searches a smaller graph than the last.

1. Each queen takes a later square, in reading order, leaving room for the queens to come.
2. Each queen takes any column of the next row.
3. Each queen takes a free column of the next row.
4. Each queen takes a free column and free diagonals of the next row.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import comb, perm

from ..backtracking import count_nodes, explore
from .board import Square, attacks, check_size

Queens = tuple[Square, ...]  # A node of a search graph: the queens placed so far.


def search_graph(n: int, attempt: int) -> Iterator[Queens]:
    """Yield the nodes of an attempt's graph in depth-first order, lazily: O(n) a node.

    >>> list(search_graph(2, attempt=3))
    [(), ((0, 0),), ((0, 0), (1, 1)), ((0, 1),), ((0, 1), (1, 0))]
    """
    _check_attempt(n, attempt)
    return explore(_EMPTY_BOARD, partial(_place_next, n, attempt))


def count_by_attempt(n: int, attempt: int) -> int:
    """Count the solutions by testing each full placement of an attempt: O(n²) a node of its graph.

    >>> [count_by_attempt(4, attempt) for attempt in (1, 2, 3, 4)]
    [2, 2, 2, 2]
    """
    return sum(
        len(queens) == n and not any(attacks(*pair) for pair in combinations(queens, 2))
        for queens in search_graph(n, attempt)
    )


def search_nodes(n: int, attempt: int) -> int:
    """Count the nodes of an attempt's graph, root included.

    The first three ignore diagonals, so they have formulas of O(n) terms. The fourth is walked.

    >>> [search_nodes(8, attempt) for attempt in (1, 2, 3, 4)]
    [5047381560, 19173961, 109601, 2057]
    """
    _check_attempt(n, attempt)
    levels = range(n + 1)
    match attempt:
        case 1:
            return sum(comb(n * n - n + placed, placed) for placed in levels)
        case 2:
            return sum(n**placed for placed in levels)
        case 3:
            return sum(perm(n, placed) for placed in levels)
        case _:
            return count_nodes(_EMPTY_BOARD, partial(_place_next, n, attempt))


def _later_squares(n: int, queens: Queens) -> list[Square]:
    first = queens[-1][0] * n + queens[-1][1] + 1 if queens else 0
    still_to_come = n - len(queens) - 1
    return [divmod(number, n) for number in range(first, n * n - still_to_come)]


def _next_row(n: int, queens: Queens) -> list[Square]:
    return [(len(queens), col) for col in range(n)]


def _free_columns(n: int, queens: Queens) -> list[Square]:
    taken = {col for _, col in queens}
    return [(row, col) for row, col in _next_row(n, queens) if col not in taken]


def _free_columns_and_diagonals(n: int, queens: Queens) -> list[Square]:
    falling = {row - col for row, col in queens}
    rising = {row + col for row, col in queens}
    return [
        (row, col)
        for row, col in _free_columns(n, queens)
        if row - col not in falling and row + col not in rising
    ]


_EMPTY_BOARD: Queens = ()
_CHOICES = {1: _later_squares, 2: _next_row, 3: _free_columns, 4: _free_columns_and_diagonals}


def _place_next(n: int, attempt: int, queens: Queens) -> list[Queens]:
    if len(queens) == n:
        return []
    return [(*queens, square) for square in _CHOICES[attempt](n, queens)]


def _check_attempt(n: int, attempt: int) -> None:
    check_size(n)
    if attempt not in _CHOICES:
        raise ValueError(f"the attempt must be 1, 2, 3 or 4, not {attempt}")
