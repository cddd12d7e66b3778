"""Exact cover, by Knuth's Algorithm X on bit sets."""

from collections.abc import Iterator, Sequence

from ..backtracking import explore
from .grid import require_int

Rows = Sequence[Sequence[int]]  # Each row lists the columns that it covers.
RowSet = int  # Bit i stands for row i.
# The rows chosen, the rows that overlap none of them, and the rows of each uncovered column.
PartialCover = tuple[list[int], RowSet, list[RowSet]]


def exact_cover(n_columns: int, rows: Rows) -> list[int] | None:
    """Return the indices of rows that cover each column exactly once, or None.

    This is the first answer of `algorithm_x`: exponential at worst.

    >>> exact_cover(3, [[0, 1], [1, 2], [0]]), exact_cover(3, [[0, 1], [1, 2]]), exact_cover(0, [])
    ([1, 2], None, [])
    """
    return next(algorithm_x(n_columns, rows), None)


def algorithm_x(n_columns: int, rows: Rows) -> Iterator[list[int]]:
    """Yield every exact cover once, as increasing row indices.

    Some row must cover the column with the fewest rows left: try each, and drop the rows that
    overlap it. Exponential at worst, with O(columns) operations on bit sets at each node.

    >>> list(algorithm_x(2, [[0], [1], [0, 1]]))
    [[0, 1], [2]]
    """
    require_matrix(n_columns, rows)
    return covers(n_columns, rows)


def covers(n_columns: int, rows: Rows) -> Iterator[list[int]]:
    """Algorithm X on a matrix that is known to be well formed."""
    rows_of = [0] * n_columns
    for index, row in enumerate(rows):
        for column in row:
            rows_of[column] |= 1 << index

    def extensions(partial: PartialCover) -> Iterator[PartialCover]:
        chosen, usable, uncovered = partial
        options = _fewest_options(uncovered, usable)
        while options:
            lowest = options & -options
            options ^= lowest
            index = lowest.bit_length() - 1
            overlapping = 0
            remaining = uncovered.copy()
            for column in rows[index]:
                overlapping |= rows_of[column]
                remaining.remove(rows_of[column])  # Equal columns are all covered by this row.
            yield [*chosen, index], usable & ~overlapping, remaining

    root: PartialCover = ([], (1 << len(rows)) - 1, rows_of)
    for chosen, _, uncovered in explore(root, extensions):
        if not uncovered:
            yield sorted(chosen)


def require_matrix(n_columns: int, rows: Rows) -> None:
    """Refuse a row that is empty, repeats a column or names one that does not exist."""
    require_int("n_columns", n_columns, 0)
    if not isinstance(rows, Sequence):
        raise ValueError(f"rows must be a list of rows, not {rows!r}")
    for index, row in enumerate(rows):
        if not isinstance(row, Sequence) or not row:
            raise ValueError(f"row {index} must be a non-empty list of columns, not {row!r}")
        for column in row:
            require_int(f"a column of row {index}", column, 0, n_columns - 1)
        if len(set(row)) < len(row):
            raise ValueError(f"row {index} repeats a column: {row!r}")


def _fewest_options(columns: list[RowSet], usable: RowSet) -> RowSet:
    best, fewest = 0, usable.bit_length() + 1
    for column in columns:
        if (count := (column & usable).bit_count()) < fewest:
            best, fewest = column, count
            if count <= 1:  # A dead end or a forced row: neither branches.
                break
    return best & usable
