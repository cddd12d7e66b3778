from itertools import product

import pytest

from reference_solutions import sudoku


@pytest.mark.parametrize(
    ("size", "height", "width", "degree"),
    [(4, 2, 2, 7), (6, 2, 3, 12), (9, 3, 3, 20), (16, 4, 4, 39)],
)
def test_neighbours_share_a_row_column_or_box(size, height, width, degree):
    cells = list(product(range(size), repeat=2))
    for row, col in cells:
        expected = [
            (r, c)
            for r, c in cells
            if (r == row) != (c == col)
            or (r != row and (r // height, c // width) == (row // height, col // width))
        ]
        assert sudoku.neighbours(size, (row, col)) == expected
        assert len(expected) == degree


@pytest.mark.parametrize("size", [4, 6])
def test_two_equal_digits_are_invalid_exactly_when_they_are_neighbours(size):
    for first, second in product(product(range(size), repeat=2), repeat=2):
        grid = [[size * ((r, c) in (first, second)) for c in range(size)] for r in range(size)]
        assert sudoku.is_valid(grid) is (second not in sudoku.neighbours(size, first))


def test_a_valid_grid_need_not_be_solvable():
    grid = sudoku.parse_grid("12.. ..3. .... ..4.")
    assert sudoku.is_valid(grid)
    assert sudoku.solve(grid) is None


def test_letters_are_digits_above_nine():
    assert sudoku.parse_grid("9aG" + "." * 253)[0][:4] == [9, 10, 16, 0]
