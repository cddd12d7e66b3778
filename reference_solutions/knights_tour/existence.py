"""Which boards have a tour, and from which squares, without searching."""

from .board import Square, check_board

# Squares of three-row boards, by width, that no tour starts from although no rule below says so.
_DEAD_STARTS = {7: [(1, 3)], 8: [(1, 2), (1, 5)]}


def has_closed_tour(rows: int, cols: int) -> bool:
    """Say whether a closed tour exists, by Schwenk's theorem (1991): O(1).

    One does unless both sides are odd, the shorter is 1, 2 or 4, or the board is 3 by 4, 6 or 8.

    >>> has_closed_tour(8, 8), has_closed_tour(5, 5), has_closed_tour(10, 3)
    (True, False, True)
    """
    check_board(rows, cols)
    short, long = sorted((rows, cols))
    if rows * cols % 2 == 1 or short in (1, 2, 4):
        return False
    return short != 3 or long not in (4, 6, 8)


def has_tour(rows: int, cols: int) -> bool:
    """Say whether any tour exists, open or closed: O(1).

    One does on 1×1, and wherever both sides are 3 or more except on 3×3, 3×5, 3×6 and 4×4.

    >>> has_tour(5, 5), has_tour(4, 4), has_tour(4, 3)
    (True, False, True)
    """
    check_board(rows, cols)
    short, long = sorted((rows, cols))
    if short < 3:
        return long == 1
    return (short, long) not in ((3, 3), (3, 5), (3, 6), (4, 4))


def is_ruled_out(rows: int, cols: int, start: Square) -> bool:
    """Say whether it is known that no tour starts from a square."""
    row, col = start
    if not has_tour(rows, cols):
        return True
    if rows * cols % 2 == 1 and (row + col) % 2 == 1:
        return True  # Colours alternate, so a tour must start on the one that has a square more.
    if (rows == 4 and row in (1, 2)) or (cols == 4 and col in (1, 2)):
        return True  # The outer lines touch only the inner ones, so both ends must be outer.
    return (rows == 3 and (row, col) in _DEAD_STARTS.get(cols, [])) or (
        cols == 3 and (col, row) in _DEAD_STARTS.get(rows, [])
    )
