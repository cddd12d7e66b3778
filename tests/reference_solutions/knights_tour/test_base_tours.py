from itertools import pairwise, product

import pytest

from reference_solutions.knights_tour import is_closed_tour, is_tour
from reference_solutions.knights_tour.base_tours import (
    CLOSED,
    EXTENSIONS,
    OPEN,
    STRUCTURED,
    base_tour,
)


@pytest.mark.parametrize("board", CLOSED)
def test_closed_tours_return_to_the_corner(board):
    *tour, last = base_tour(CLOSED, *board)
    assert is_closed_tour(*board, tour)
    assert last == (0, 0)


@pytest.mark.parametrize(("rows", "cols"), STRUCTURED)
def test_structured_tours_have_the_same_moves_in_every_corner(rows, cols):
    used = set(map(frozenset, pairwise(base_tour(STRUCTURED, rows, cols))))
    for top, left in product((0, rows - 1), (0, cols - 1)):
        for move in [(1, 0), (0, 2)], [(2, 0), (0, 1)]:
            assert {(abs(top - row), abs(left - col)) for row, col in move} in used


@pytest.mark.parametrize(("rows", "cols"), OPEN)
def test_open_tours_pass_through_the_corners_where_blocks_attach(rows, cols):
    tour = base_tour(OPEN, rows, cols)
    assert is_tour(rows, cols, tour)
    assert tour[-1] not in [(0, cols - 1), (rows - 1, 0)]


@pytest.mark.parametrize("board", EXTENSIONS)
def test_extensions_end_below_their_start(board):
    tour = base_tour(EXTENSIONS, *board, start=(1, 0))
    assert is_tour(*board, tour)
    assert tour[-1] == (2, 0)
