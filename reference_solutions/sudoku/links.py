"""Dancing Links: Algorithm X on a sparse matrix of circular, doubly linked lists."""

from collections.abc import Iterator

from ..backtracking import explore
from .cover import Rows, require_matrix


def dancing_links(n_columns: int, rows: Rows) -> Iterator[list[int]]:
    """Yield every exact cover once, as increasing row indices.

    An unlinked node still points at its old neighbours, so backtracking puts it back in O(1)
    and the matrix is never copied. Exponential at worst, in memory linear in the matrix's ones.

    >>> list(dancing_links(2, [[0], [1], [0, 1]]))
    [[0, 1], [2]]
    """
    require_matrix(n_columns, rows)
    matrix = _Matrix(n_columns, rows)
    root: list[int] = []
    return (sorted(chosen) for chosen in explore(root, matrix.extensions) if matrix.is_covered())


class _Matrix:
    """Nodes are indices: one header for each column, then the root, then one for each 1."""

    def __init__(self, n_columns: int, rows: Rows) -> None:
        self.root = n_columns
        headers = range(n_columns + 1)
        self.left = [(header - 1) % len(headers) for header in headers]
        self.right = [(header + 1) % len(headers) for header in headers]
        self.up, self.down, self.column = list(headers), list(headers), list(headers)
        self.height = [0] * n_columns
        self.row: dict[int, int] = {}
        for index, columns in enumerate(rows):
            first = len(self.column)
            for offset, column in enumerate(columns):
                node = first + offset
                self.left.append(first + (offset - 1) % len(columns))
                self.right.append(first + (offset + 1) % len(columns))
                self.up.append(self.up[column])
                self.down.append(column)
                self.column.append(column)
                self.row[node] = index
                self._relink(node)

    def is_covered(self) -> bool:
        return self.right[self.root] == self.root

    def extensions(self, chosen: list[int]) -> Iterator[list[int]]:
        """Choose each row of the shortest column in turn, and leave the links as they were."""
        if self.is_covered():
            return
        column = min(_ring(self.right, self.root), key=self.height.__getitem__)
        self._cover(column)
        for node in _ring(self.down, column):
            for other in _ring(self.right, node):
                self._cover(self.column[other])
            yield [*chosen, self.row[node]]
            for other in _ring(self.left, node):
                self._uncover(self.column[other])
        self._uncover(column)

    def _cover(self, column: int) -> None:
        self.right[self.left[column]] = self.right[column]
        self.left[self.right[column]] = self.left[column]
        for node in _ring(self.down, column):
            for other in _ring(self.right, node):
                self._unlink(other)

    def _uncover(self, column: int) -> None:
        # The exact reverse of `_cover`: only then are a node's old neighbours back before it.
        for node in _ring(self.up, column):
            for other in _ring(self.left, node):
                self._relink(other)
        self.right[self.left[column]] = self.left[self.right[column]] = column

    def _unlink(self, node: int) -> None:
        self.down[self.up[node]] = self.down[node]
        self.up[self.down[node]] = self.up[node]
        self.height[self.column[node]] -= 1

    def _relink(self, node: int) -> None:
        self.down[self.up[node]] = self.up[self.down[node]] = node
        self.height[self.column[node]] += 1


def _ring(following: list[int], start: int) -> Iterator[int]:
    """The other nodes of a circular list."""
    node = following[start]
    while node != start:
        yield node
        node = following[node]
