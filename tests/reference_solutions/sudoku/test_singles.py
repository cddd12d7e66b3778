from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference_solutions import sudoku


@st.composite
def valid_grids(draw, sizes=(4, 6, 9)):
    """Valid, and often unsolvable."""
    size = draw(st.sampled_from(sizes))
    random = draw(st.randoms(use_true_random=True))
    grid = [[0] * size for _ in range(size)]
    for _ in range(random.randrange(2 * size * size)):
        row, col, digit = random.randrange(size), random.randrange(size), random.randint(1, size)
        if all(grid[r][c] != digit for r, c in sudoku.neighbours(size, (row, col))):
            grid[row][col] = digit
    return grid


@settings(max_examples=50)
@given(valid_grids())
def test_singles_are_the_columns_of_the_cover_matrix_with_one_row(grid):
    size = len(grid)
    n_columns, rows, placements = sudoku.cover_matrix(grid)
    options = [[] for _ in range(n_columns)]
    for columns, (row, col, digit) in zip(rows, placements, strict=True):
        for column in columns if grid[row][col] == 0 else ():
            options[column].append((row, col, digit))
    by_cell, by_unit = options[: size * size], options[size * size :]
    assert sudoku.naked_singles(grid) == [only[0] for only in by_cell if len(only) == 1]
    assert sudoku.hidden_singles(grid) == sorted({only[0] for only in by_unit if len(only) == 1})
    for (row, col), found in zip(product(range(size), repeat=2), by_cell, strict=True):
        if grid[row][col] == 0:
            assert sudoku.candidates(grid, (row, col)) == [digit for _, _, digit in found]


@settings(max_examples=50)
@given(valid_grids(sizes=[4]))
def test_filling_singles_keeps_every_solution(grid):
    filled = sudoku.fill_singles(grid)
    assert sudoku.naked_singles(filled) == sudoku.hidden_singles(filled) == []
    assert sorted(sudoku.solutions(filled)) == sorted(sudoku.solutions(grid))


def test_one_cell_can_be_the_only_home_of_two_digits():
    grid = sudoku.parse_grid(".... ..12 .1.. .2..")
    assert {(0, 0, 1), (0, 0, 2)} <= set(sudoku.hidden_singles(grid))


@pytest.mark.parametrize(
    ("text", "expected"), [("12.. ..3. .... ..4.", []), ("." * 16, [1, 2, 3, 4])]
)
def test_a_cell_may_have_no_candidate_or_all(text, expected):
    assert sudoku.candidates(sudoku.parse_grid(text), (0, 2)) == expected
