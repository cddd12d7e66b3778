"""The n queens. In a placement, columns[r] is the column of the queen in row r, both from 0."""


def is_solution(columns: list[int]) -> bool:
    """Say whether no two queens attack each other. The board's size is len(columns).

    >>> is_solution([1, 3, 0, 2]), is_solution([0, 2, 3, 1])
    (True, False)
    """
    raise NotImplementedError


def solve(n: int) -> list[int] | None:
    """Return any solution for the n×n board, or None if it has none.

    >>> solve(4) in ([1, 3, 0, 2], [2, 0, 3, 1])
    True
    """
    raise NotImplementedError


def count_solutions(n: int) -> int:
    """Count the solutions for the n×n board.

    >>> count_solutions(4)
    2
    """
    raise NotImplementedError


def count_completions(n: int, queens: list[tuple[int, int]]) -> int:
    """Count the solutions that have a queen on each of the given squares (row, col).

    The squares are distinct and come in any order. They may attack each other.

    >>> count_completions(5, [(4, 3), (0, 0)])
    1
    """
    raise NotImplementedError


def search_nodes(n: int, attempt: int) -> int:
    """Count the nodes, root included, in the search graph of attempt 1, 2, 3 or 4.

    >>> search_nodes(4, 4)
    17
    """
    raise NotImplementedError
