"""A tour under construction, kept as a set of moves so that pieces can be spliced in O(1)."""

from collections.abc import Iterable
from itertools import pairwise

from .board import Path, Square


class Route:
    """Undirected moves on a board, which end up as at most two for each square.

    Squares are numbered in reading order, and each keeps only the sum of its neighbours' numbers.
    Subtracting the square that a walk came from leaves the one that it goes to.
    """

    def __init__(self, rows: int, cols: int) -> None:
        self._cols = cols
        self._sums = [0] * (rows * cols)

    def add(self, path: Iterable[Square], origin: Square = (0, 0)) -> None:
        """Add each move of a path whose squares are given relative to `origin`."""
        self._change(path, origin, +1)

    def remove(self, path: Iterable[Square], origin: Square = (0, 0)) -> None:
        """Take back each move of a path, which must have been added."""
        self._change(path, origin, -1)

    def trace(self, *, closed: bool) -> Path:
        """Walk from (0, 0) to the end of its path, or once round its cycle."""
        # A cycle through the corner uses both of its moves, so it can be entered from (2, 1).
        previous, here = 2 * self._cols + 1 if closed else 0, 0
        path = []
        for _ in self._sums:
            path.append(divmod(here, self._cols))
            previous, here = here, self._sums[here] - previous
            if here == 0:  # Back at the corner, or nothing is left of the sum: the end of a path.
                break
        return path

    def _change(self, path: Iterable[Square], origin: Square, sign: int) -> None:
        top, left = origin
        for one, other in pairwise((top + row) * self._cols + left + col for row, col in path):
            self._sums[one] += sign * other
            self._sums[other] += sign * one
