from collections import Counter
from itertools import product

import pytest

from reference_solutions.knights_tour import is_closed_tour, is_tour, knight_graph, moves

TOUR = [
    (0, 0),
    (1, 2),
    (2, 0),
    (0, 1),
    (1, 3),
    (2, 1),
    (0, 2),
    (1, 0),
    (2, 2),
    (0, 3),
    (1, 1),
    (2, 3),
]


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (2, 3), (3, 3), (7, 5)])
def test_moves_are_the_squares_at_distance_root_five(rows, cols):
    squares = list(product(range(rows), range(cols)))
    for row, col in squares:
        expected = [(r, c) for r, c in squares if (r - row) ** 2 + (c - col) ** 2 == 5]
        assert sorted(moves(rows, cols, (row, col))) == expected


def test_degrees_of_the_chessboard():
    assert Counter(map(len, knight_graph(8, 8).values())) == {2: 4, 3: 8, 4: 20, 6: 16, 8: 16}


def test_an_open_tour_is_not_closed():
    assert is_tour(3, 4, TOUR) is True
    assert is_closed_tour(3, 4, TOUR) is False


@pytest.mark.parametrize(
    "path",
    [
        pytest.param([], id="empty"),
        pytest.param(TOUR[:-1], id="short"),
        pytest.param([*TOUR, TOUR[-2]], id="long"),
        pytest.param([*TOUR[:-1], TOUR[-3]], id="repeats"),
        pytest.param([*TOUR[:-1], (-1, 0)], id="above the board"),
        pytest.param([*TOUR[:-1], (3, 0)], id="below the board"),
        pytest.param([*TOUR[1:], TOUR[0]], id="jumps"),
    ],
)
def test_one_fault_spoils_a_tour(path):
    assert is_tour(3, 4, path) is False
    assert is_closed_tour(3, 4, path) is False


def test_refuses_bad_boards_and_squares():
    with pytest.raises(ValueError, match="this is 0×3"):
        is_tour(0, 3, [])
    with pytest.raises(ValueError, match="not on the 3×4 board"):
        moves(3, 4, (3, 0))
