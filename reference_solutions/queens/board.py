"""The rules of the queens problem."""

from collections.abc import Sequence

Square = tuple[int, int]  # Row and column, from 0.


def attacks(one: Square, other: Square) -> bool:
    """Say whether queens on two different squares share a row, column or diagonal: O(1).

    >>> attacks((2, 2), (0, 4)), attacks((2, 2), (0, 3))
    (True, False)
    """
    if one == other:
        raise ValueError(f"two queens cannot both stand on {one}")
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    return down == 0 or across == 0 or down == across


def is_solution(columns: Sequence[int]) -> bool:
    """Say whether no two queens attack each other, where row r has its queen in `columns[r]`.

    Row minus column names a falling diagonal and row plus column a rising one, so it is enough
    to count different names: O(n).

    >>> is_solution([1, 3, 0, 2]), is_solution([0, 2, 3, 1])
    (True, False)
    """
    n = len(columns)
    queens = list(enumerate(columns))
    check_squares(n, queens)
    falling = {row - col for row, col in queens}
    rising = {row + col for row, col in queens}
    return len(set(columns)) == len(falling) == len(rising) == n


def check_size(n: int) -> None:
    if n < 0:
        raise ValueError(f"the board's size cannot be negative, but it is {n}")


def check_squares(n: int, queens: Sequence[Square]) -> None:
    taken = set()
    for row, col in queens:
        if not (0 <= row < n and 0 <= col < n):
            raise ValueError(f"({row}, {col}) is not on the {n}×{n} board")
        if (row, col) in taken:
            raise ValueError(f"two queens cannot both stand on ({row}, {col})")
        taken.add((row, col))
