import pytest

from reference_solutions.knights_tour import is_closed_tour, parberry_tour


@pytest.mark.parametrize("side", [*range(6, 50, 2), 100])
def test_builds_closed_tours(side):
    for board in (side, side), (side, side + 2), (side + 2, side):
        assert is_closed_tour(*board, parberry_tour(*board))


@pytest.mark.parametrize("board", [(4, 6), (7, 8), (8, 7), (6, 10)])
def test_refuses_other_boards(board):
    with pytest.raises(ValueError, match="must be even, at least 6 and at most 2 apart"):
        parberry_tour(*board)
