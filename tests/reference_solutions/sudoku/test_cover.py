from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from reference_solutions import sudoku


@st.composite
def matrices(draw):
    n_columns = draw(st.integers(1, 7))
    row = st.lists(st.integers(0, n_columns - 1), min_size=1, max_size=4, unique=True)
    return n_columns, draw(st.lists(row, max_size=10))


@pytest.mark.slow
@settings(max_examples=200)
@given(matrices())
@example((0, []))
@example((4, [[0, 1], [1, 0], [2, 3], [3, 2]]))
def test_both_searches_find_the_covers_that_trying_every_subset_finds(matrix):
    n_columns, rows = matrix
    expected = sorted(
        list(chosen)
        for count in range(len(rows) + 1)
        for chosen in combinations(range(len(rows)), count)
        if sorted(column for index in chosen for column in rows[index]) == list(range(n_columns))
    )
    assert sorted(sudoku.algorithm_x(n_columns, rows)) == expected
    assert sorted(sudoku.dancing_links(n_columns, rows)) == expected
    assert sudoku.exact_cover(n_columns, rows) in (expected or [None])


@pytest.mark.parametrize("search", [sudoku.algorithm_x, sudoku.dancing_links])
def test_the_covers_of_the_empty_grids_matrix_are_the_grids(search, small_grids):
    n_columns, rows, placements = sudoku.cover_matrix([[0] * 4 for _ in range(4)])
    found = [[placements[index][2] for index in cover] for cover in search(n_columns, rows)]
    assert sorted(found) == sorted([digit for row in grid for digit in row] for grid in small_grids)


@pytest.mark.parametrize("search", [sudoku.algorithm_x, sudoku.dancing_links])
def test_a_cover_may_be_deeper_than_the_recursion_limit(search):
    assert next(search(1500, [[column] for column in range(1500)])) == list(range(1500))


def test_a_seven_in_the_second_row_and_fifth_column_covers_four_constraints():
    _, rows, placements = sudoku.cover_matrix([[0] * 9 for _ in range(9)])
    assert rows[placements.index((1, 4, 7))] == [9 + 4, 81 + 9 + 6, 162 + 36 + 6, 243 + 9 + 6]
