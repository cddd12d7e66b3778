"""Verses written on a board, a syllable to a square, that can also be read along a tour.

Rudrata's (9th century) reads the same both ways. Vedanta Desika's (14th) turns into his next verse.
"""

from collections.abc import Iterator, Sequence

from .board import Path, Square, check_board, check_path, knight_graph
from .search import paths_from

Verse = Sequence[Sequence[str]]  # Lines of equally many syllables.


def numbered_tour(numbers: Sequence[Sequence[int]]) -> Path:
    """Turn a board whose squares are numbered from 1 in visiting order into its tour: O(squares).

    >>> desika = [
    ...     [1, 30, 9, 20, 3, 24, 11, 26],
    ...     [16, 19, 2, 29, 10, 27, 4, 23],
    ...     [31, 8, 17, 14, 21, 6, 25, 12],
    ...     [18, 15, 32, 7, 28, 13, 22, 5],
    ... ]
    >>> numbered_tour(desika)[:5]
    [(0, 0), (1, 2), (0, 4), (1, 6), (3, 7)]
    """
    rows, cols = _shape(numbers)
    squares = {numbers[row][col]: (row, col) for row in range(rows) for col in range(cols)}
    try:
        tour = [squares[number] for number in range(1, rows * cols + 1)]
    except KeyError as missing:
        raise ValueError(f"no square has the number {missing}") from None
    check_path(rows, cols, tour)
    return tour


def read_along(verse: Verse, path: Sequence[Square]) -> list[str]:
    """List the syllables that a knight meets along a path: O(lines + length of the path).

    >>> "".join(read_along(["k..", "..e", "y.."], [(0, 0), (1, 2), (2, 0)]))
    'key'
    """
    check_path(*_shape(verse), path)
    return [verse[row][col] for row, col in path]


def self_reading_tours(verse: Verse) -> Iterator[Path]:
    """Yield the tours along which a verse reads as it does line by line.

    It backtracks at the first wrong syllable: exponential at worst, when the syllables are alike.

    >>> len(list(self_reading_tours(["baaa", "aaaa", "aaaa"])))
    2
    """
    graph = knight_graph(*_shape(verse))
    text = [syllable for line in verse for syllable in line]

    def reading_on(path: Path, visited: set[Square]) -> list[Square]:
        return [
            (row, col)
            for row, col in graph[path[-1]]
            if (row, col) not in visited and verse[row][col] == text[len(path)]
        ]

    return (
        path.copy()
        for row, col in graph
        if verse[row][col] == text[0]
        for path in paths_from((row, col), reading_on)
        if len(path) == len(text)
    )


def _shape(board: Sequence[Sequence[object]]) -> tuple[int, int]:
    rows, cols = len(board), len(board[0]) if board else 0
    check_board(rows, cols)
    for row, line in enumerate(board):
        if len(line) != cols:
            raise ValueError(f"row {row} has {len(line)} squares, but row 0 has {cols}")
    return rows, cols
