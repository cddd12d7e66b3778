"""The board, the knight's moves and what makes a path a tour."""

from collections.abc import Sequence
from itertools import pairwise, product

Square = tuple[int, int]  # Row and column, from 0, with row 0 on top.
Path = list[Square]

# The moves are numbered clockwise, so that a string of digits spells a path or an order of moves.
STEPS = {
    "1": (-2, +1),
    "2": (-1, +2),
    "3": (+1, +2),
    "4": (+2, +1),
    "5": (+2, -1),
    "6": (+1, -2),
    "7": (-1, -2),
    "8": (-2, -1),
}
CLOCKWISE = "12345678"


def moves(rows: int, cols: int, square: Square) -> list[Square]:
    """List the squares one knight's move away, clockwise from two up and one right: O(1).

    >>> moves(8, 8, (0, 0))
    [(1, 2), (2, 1)]
    """
    check_square(rows, cols, square)
    return moves_in_order(rows, cols, square, CLOCKWISE)


def knight_graph(rows: int, cols: int) -> dict[Square, list[Square]]:
    """Map each square to its `moves`, so that a tour is a Hamiltonian path: O(squares).

    >>> sum(map(len, knight_graph(8, 8).values())) // 2  # Edges.
    168
    """
    check_board(rows, cols)
    return {square: moves(rows, cols, square) for square in product(range(rows), range(cols))}


def is_tour(rows: int, cols: int, path: Sequence[Square]) -> bool:
    """Say whether a path visits every square once, by knight's moves: O(squares).

    >>> is_tour(1, 1, [(0, 0)]), is_tour(1, 2, [(0, 0), (0, 1)])
    (True, False)
    """
    check_board(rows, cols)
    return len(path) == rows * cols and first_fault(rows, cols, path) is None


def is_closed_tour(rows: int, cols: int, path: Sequence[Square]) -> bool:
    """Say whether a path is a tour that ends one move from its start: O(squares).

    >>> is_closed_tour(1, 1, [(0, 0)])
    False
    """
    return is_tour(rows, cols, path) and is_move(path[-1], path[0])


def moves_in_order(rows: int, cols: int, square: Square, order: str) -> list[Square]:
    row, col = square
    return [
        (row + down, col + across)
        for down, across in map(STEPS.__getitem__, order)
        if 0 <= row + down < rows and 0 <= col + across < cols
    ]


def is_move(one: Square, other: Square) -> bool:
    return abs((one[0] - other[0]) * (one[1] - other[1])) == 2


def first_fault(rows: int, cols: int, path: Sequence[Square]) -> str | None:
    """Say why a knight cannot follow a path without repeating a square, or None if it can."""
    visited = set()
    for row, col in path:
        if not (0 <= row < rows and 0 <= col < cols):
            return f"({row}, {col}) is not on the {rows}×{cols} board"
        if (row, col) in visited:
            return f"({row}, {col}) is visited twice"
        visited.add((row, col))
    for one, other in pairwise(path):
        if not is_move(one, other):
            return f"{one} to {other} is not a knight's move"
    return None


def transposed(path: Path) -> Path:
    return [(col, row) for row, col in path]


def check_board(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise ValueError(f"a board needs a row and a column at least, but this is {rows}×{cols}")


def check_path(rows: int, cols: int, path: Sequence[Square]) -> None:
    check_board(rows, cols)
    if not path:
        raise ValueError("the path is empty")
    if fault := first_fault(rows, cols, path):
        raise ValueError(fault)


def check_square(rows: int, cols: int, square: Square) -> None:
    check_path(rows, cols, [square])
