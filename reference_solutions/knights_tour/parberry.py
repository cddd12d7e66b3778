"""Parberry's divide and conquer (1997): tour the four quadrants, and join them where they meet."""

from itertools import pairwise

from .base_tours import STRUCTURED, base_tour
from .board import Path, Square
from .route import Route

# A ring of eight moves round the meeting point, relative to the bottom-right quadrant's corner.
# Every other move belongs to one quadrant's tour; swapping those for the rest leaves one cycle.
_JOIN = [(-2, -3), (-1, -1), (-3, 0), (-1, 1), (1, 2), (0, 0), (2, -1), (0, -2), (-2, -3)]


def parberry_tour(rows: int, cols: int) -> Path:
    """Build a closed tour where the sides are even, at least 6 and at most 2 apart: O(squares).

    Each quadrant's tour has known moves in its corners. A join changes only the inner corners, so
    the result has them too and can be joined in turn.

    >>> from reference_solutions.knights_tour import is_closed_tour
    >>> is_closed_tour(26, 28, parberry_tour(26, 28))
    True
    """
    if rows % 2 or cols % 2 or min(rows, cols) < 6 or abs(rows - cols) > 2:
        raise ValueError(
            f"the sides must be even, at least 6 and at most 2 apart, but this is {rows}×{cols}"
        )
    route = Route(rows, cols)
    _cover(route, (0, 0), rows, cols)
    return route.trace(closed=True)


def _cover(route: Route, origin: Square, rows: int, cols: int) -> None:
    if min(rows, cols) <= 10:
        route.add(base_tour(STRUCTURED, rows, cols), origin)
        return
    top, left = origin
    upper, leftmost = rows // 4 * 2, cols // 4 * 2  # About half, and even.
    for row, height in (top, upper), (top + upper, rows - upper):
        for col, width in (left, leftmost), (left + leftmost, cols - leftmost):
            _cover(route, (row, col), height, width)
    centre = (top + upper, left + leftmost)
    ring = list(pairwise(_JOIN))
    for old, new in zip(ring[::2], ring[1::2], strict=True):
        route.remove(old, centre)
        route.add(new, centre)
