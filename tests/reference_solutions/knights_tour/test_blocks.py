import pytest

from reference_solutions import knights_tour as knight


@pytest.mark.parametrize("rows", range(1, 41))
def test_every_board_gets_the_best_tour_that_it_has(rows):
    for cols in range(1, 41):
        if knight.has_closed_tour(rows, cols):
            assert knight.is_closed_tour(rows, cols, knight.closed_tour(rows, cols))
        elif knight.has_tour(rows, cols):
            assert knight.is_tour(rows, cols, knight.large_tour(rows, cols))
        else:
            with pytest.raises(ValueError, match=f"a {rows}×{cols} board has no tour"):
                knight.large_tour(rows, cols)


@pytest.mark.parametrize("board", [(3, 2001), (4, 2000), (2001, 4), (500, 500)])
def test_very_large_boards(board):
    assert knight.is_tour(*board, knight.large_tour(*board))


def test_refuses_to_close_a_tour_that_cannot_be_closed():
    with pytest.raises(ValueError, match="a 5×5 board has no closed tour"):
        knight.closed_tour(5, 5)
