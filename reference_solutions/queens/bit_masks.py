"""The fourth attempt with bit masks: bit c of a mask stands for column c of the current row.

Going down a row moves each attacked diagonal one column aside, which is a shift of its mask. So a
node costs a few integer operations, and there are fewer than 3 · n! nodes.
"""

from collections.abc import Iterator, Sequence

from .board import Square, attacks, check_size, check_squares


def solve(n: int) -> list[int] | None:
    """Find the first solution in dictionary order, as each row's column, or None: O(n!) at worst.

    >>> solve(4), solve(3)
    ([1, 3, 0, 2], None)
    """
    return next(_completions(n, []), None)


def count_solutions(n: int) -> int:
    """Count the solutions by visiting each: O(n!) at worst.

    >>> [count_solutions(n) for n in range(1, 9)]
    [1, 0, 0, 2, 10, 4, 40, 92]
    """
    return count_completions(n, [])


def count_completions(n: int, queens: Sequence[Square]) -> int:
    """Count the solutions with a queen on each given square, never trying what those attack.

    O(n!) at worst, and far less with each queen given.

    >>> count_completions(8, [(0, 0)]), count_completions(8, [(0, 0), (5, 5)])
    (4, 0)
    """
    return sum(1 for _ in _completions(n, queens))


def _completions(n: int, queens: Sequence[Square]) -> Iterator[list[int]]:
    check_size(n)
    check_squares(n, queens)
    allowed = [_allowed_columns(n, row, queens) for row in range(n)]
    columns = [0] * n

    def fill_from(row: int, taken: int, falling: int, rising: int) -> Iterator[list[int]]:
        if row == n:
            yield columns.copy()
            return
        free = allowed[row] & ~(taken | falling | rising)
        while free:
            bit = free & -free  # The lowest bit that is set.
            free ^= bit
            columns[row] = bit.bit_length() - 1
            yield from fill_from(row + 1, taken | bit, (falling | bit) << 1, (rising | bit) >> 1)

    return fill_from(0, 0, 0, 0)


def _allowed_columns(n: int, row: int, queens: Sequence[Square]) -> int:
    """A given queen attacks the rest of its row, which leaves that row only the given square."""
    return sum(
        1 << col
        for col in range(n)
        if not any(attacks((row, col), (r, c)) for r, c in queens if (r, c) != (row, col))
    )
