"""Matrices for the correctness checks of `exact_cover`."""

from collections.abc import Iterator
from itertools import combinations, pairwise, product
from random import Random

from hypothesis import strategies as st

Matrix = tuple[int, list[list[int]]]  # The number of columns, and the rows.

MAX_COLUMNS = 10
MAX_ROWS = 12

_SINGLES = [[column] for column in range(MAX_COLUMNS)]
_PAIRS = [[column, (column + 1) % 9] for column in range(9)]
EXTREMES: list[Matrix] = [
    (MAX_COLUMNS, []),
    (MAX_COLUMNS, _SINGLES),
    (MAX_COLUMNS, [[0], [9], *reversed(_SINGLES)]),
    (MAX_COLUMNS, [*_SINGLES[:9], [0], [1], [2]]),
    (MAX_COLUMNS, [*_SINGLES[1:], [7], [8], [9]]),
    (MAX_COLUMNS, [*_PAIRS, [9], [9], [9]]),
    (MAX_COLUMNS, [*_PAIRS, [9], [9], [*reversed(range(MAX_COLUMNS))]]),
    (1, [[0]] * MAX_ROWS),
]


def every_tiny_matrix() -> Iterator[Matrix]:
    for n_columns in range(4):
        options = [row for size in (1, 2, 3) for row in combinations(range(n_columns), size)]
        for n_rows in range(4):
            for rows in product(options, repeat=n_rows):
                yield n_columns, [list(row) for row in rows]


def one_row_among_many() -> Iterator[Matrix]:
    """Every column has many rows, and only the first or the last of them leads to a cover."""
    pairs = [[0, 1], [0, 2], [1, 2]]
    all_but_one = [list(row) for row in combinations(range(MAX_COLUMNS), MAX_COLUMNS - 1)]
    for n_columns, decoys in [(3, pairs), (3, pairs * 2), (MAX_COLUMNS, all_but_one)]:
        needed = list(range(n_columns))
        yield n_columns, [needed, *decoys]
        yield n_columns, [*decoys, needed]


def with_decoys(random: Random) -> list[Matrix]:
    return [_matrix(random, random.randint(4, 8), random.randint(4, 8)) for _ in range(300)]


def largest(random: Random) -> list[Matrix]:
    shapes = [(MAX_COLUMNS, MAX_ROWS)] * 3 + [(MAX_COLUMNS, 9), (9, 11), (7, MAX_ROWS)]
    return [_matrix(random, *shape) for shape in shapes * 12]


@st.composite
def matrices(draw: st.DrawFn, *, most_rows: int) -> Matrix:
    """Short rows, whose columns are renumbered to leave no gaps."""
    row = st.lists(st.integers(0, MAX_COLUMNS - 1), min_size=1, max_size=4, unique=True)
    rows = draw(st.lists(row, max_size=most_rows))
    used = sorted({column for row in rows for column in row})
    return len(used), [[used.index(column) for column in row] for row in rows]


def _matrix(random: Random, n_columns: int, n_rows: int) -> Matrix:
    """A cover among rows that almost make others. One time in three, it is spoilt too."""
    rows = _partition(random, n_columns, min(n_columns, n_rows - 1))
    if random.random() < 1 / 3:
        _spoil(random, rows, n_columns)
    while len(rows) < n_rows:
        decoys = _partition(random, n_columns, n_columns // 2 + 1)
        _spoil(random, decoys, n_columns)
        rows += decoys[: n_rows - len(rows)]
    random.shuffle(rows)
    return n_columns, rows


def _partition(random: Random, n_columns: int, most_parts: int) -> list[list[int]]:
    columns = random.sample(range(n_columns), n_columns)
    cuts = sorted(random.sample(range(1, n_columns), random.randint(1, most_parts - 1)))
    return [columns[start:end] for start, end in pairwise([0, *cuts, n_columns])]


def _spoil(random: Random, rows: list[list[int]], n_columns: int) -> None:
    """Make one row overlap another, and perhaps drop a column so that the sizes still add up."""
    row = random.choice(rows)
    row.append(random.choice([column for column in range(n_columns) if column not in row]))
    if random.random() < 0.5:
        del row[0]
