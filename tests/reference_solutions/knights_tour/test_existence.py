import pytest

from reference_solutions import knights_tour as knight

BOARDS = [(rows, cols) for rows in range(1, 6) for cols in range(rows, 13) if rows * cols <= 36]


@pytest.mark.parametrize(("rows", "cols"), BOARDS)
def test_schwenks_theorem_agrees_with_counting(rows, cols):
    exists = knight.count_closed_tours(rows, cols) > 0
    assert knight.has_closed_tour(rows, cols) is knight.has_closed_tour(cols, rows) is exists


@pytest.mark.parametrize(("rows", "cols"), [(r, c) for r, c in BOARDS if r * c <= 25])
def test_existence_of_any_tour_agrees_with_counting(rows, cols):
    exists = knight.count_all_tours(rows, cols) > 0
    assert knight.has_tour(rows, cols) is knight.has_tour(cols, rows) is exists


@pytest.mark.parametrize("exists", [knight.has_tour, knight.has_closed_tour])
def test_refuses_an_empty_board(exists):
    with pytest.raises(ValueError, match="this is 6×0"):
        exists(6, 0)
