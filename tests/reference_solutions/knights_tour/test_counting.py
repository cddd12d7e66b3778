import pytest

from reference_solutions import knights_tour as knight


def test_five_by_five_has_1728_tours():
    counts = [[knight.count_tours(5, 5, (row, col)) for col in range(3)] for row in range(3)]
    assert counts == [[304, 0, 56], [0, 56, 0], [56, 0, 64]]
    assert knight.count_all_tours(5, 5) == 1728


@pytest.mark.parametrize(
    ("rows", "cols", "tours"), [(1, 1, 1), (7, 3, 104), (3, 8, 792), (4, 5, 164), (6, 4, 1488)]
)
def test_known_counts_of_all_tours(rows, cols, tours):
    assert knight.count_all_tours(rows, cols) == tours


@pytest.mark.parametrize(("rows", "cols", "tours"), [(12, 3, 176), (6, 5, 8), (6, 6, 9862)])
def test_known_counts_of_closed_tours(rows, cols, tours):
    assert knight.count_closed_tours(rows, cols) == tours


@pytest.mark.exhaustive
def test_six_by_six_has_6637920_tours():
    assert knight.count_all_tours(6, 6) == 6_637_920


def test_refuses_a_start_off_the_board():
    with pytest.raises(ValueError, match="not on the 3×4 board"):
        knight.count_tours(3, 4, (0, 4))
