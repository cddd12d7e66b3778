from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference_solutions import sudoku


def completions(square):
    n = len(square)
    rows = [
        [
            list(row)
            for row in permutations(range(1, n + 1))
            if all(symbol in (0, full) for symbol, full in zip(partial, row, strict=True))
        ]
        for partial in square
    ]
    stacks = map(list, product(*rows))
    return [full for full in stacks if all(len(set(col)) == n for col in zip(*full, strict=True))]


def assert_one_to_one(square):
    puzzle = sudoku.latin_to_sudoku(square)
    assert sudoku.sudoku_to_latin(puzzle) == square
    assert sorted(map(sudoku.sudoku_to_latin, sudoku.solutions(puzzle))) == completions(square)


def test_every_partial_square_of_orders_one_and_two():
    assert_one_to_one([[0]])
    assert_one_to_one([[1]])
    for a, b, c, d in product(range(3), repeat=4):
        assert_one_to_one([[a, b], [c, d]])


@given(st.dictionaries(st.integers(0, 8), st.integers(1, 3), max_size=5))
def test_partial_squares_of_order_three(symbols):
    assert_one_to_one([[symbols.get(3 * row + col, 0) for col in range(3)] for row in range(3)])


@pytest.mark.parametrize(("n", "count"), [(2, 2), (3, 12), (4, 576)])
def test_the_empty_square_gives_a_solution_for_each_latin_square(n, count):
    puzzle = sudoku.latin_to_sudoku([[0] * n for _ in range(n)])
    assert sudoku.count_solutions(puzzle, 1000) == count
