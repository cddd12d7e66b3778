"""The knight's tour. A square is (row, col), both from 0, and a path is a list of squares."""

Square = tuple[int, int]


def moves(rows: int, cols: int, square: Square) -> list[Square]:
    """Return the squares of the board that are one knight's move away, in any order.

    >>> sorted(moves(3, 4, (0, 1)))
    [(1, 3), (2, 0), (2, 2)]
    """
    raise NotImplementedError


def is_tour(rows: int, cols: int, path: list[Square]) -> bool:
    """Say whether the path visits every square once, by knight's moves.

    It may be empty, leave the board or repeat squares.

    >>> is_tour(1, 1, [(0, 0)]), is_tour(1, 2, [(0, 0), (0, 1)])
    (True, False)
    """
    raise NotImplementedError


def has_closed_tour(rows: int, cols: int) -> bool:
    """Say whether some tour ends one knight's move from its start. Sides go up to 1,000.

    >>> has_closed_tour(8, 8), has_closed_tour(5, 5)
    (True, False)
    """
    raise NotImplementedError


def find_tour(rows: int, cols: int, start: Square) -> list[Square] | None:
    """Return any tour from the start, or None. The board has at most 21 squares.

    >>> find_tour(3, 4, (0, 0))[:3]
    [(0, 0), (1, 2), (2, 0)]
    """
    raise NotImplementedError


def count_tours(rows: int, cols: int, start: Square) -> int:
    """Count the tours from the start. The board has at most 21 squares.

    >>> count_tours(3, 4, (0, 0))
    2
    """
    raise NotImplementedError


def warnsdorff_choices(rows: int, cols: int, path: list[Square]) -> list[Square]:
    """Return all the unvisited next squares with the fewest onward moves, in any order.

    >>> warnsdorff_choices(5, 5, [(0, 0), (1, 2)])
    [(0, 4)]
    """
    raise NotImplementedError


def large_tour(rows: int, cols: int) -> list[Square]:
    """Return any tour, from any square. Both sides are 5 to 40.

    >>> len(large_tour(8, 8))
    64
    """
    raise NotImplementedError
