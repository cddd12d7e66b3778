import random
from itertools import islice, product

import pytest

from reference_solutions import sudoku


def count_by_links(grid):
    n_columns, rows, _ = sudoku.cover_matrix(grid)
    return len(list(islice(sudoku.dancing_links(n_columns, rows), 2)))


def assert_minimal(puzzle):
    assert count_by_links(puzzle) == 1
    for row, col in product(range(len(puzzle)), repeat=2):
        if puzzle[row][col]:
            fewer = [list(digits) for digits in puzzle]
            fewer[row][col] = 0
            assert count_by_links(fewer) == 2


def test_small_grids_are_minimized(small_grids, is_solution):
    for grid in small_grids[::5]:
        puzzle = sudoku.minimize(grid)
        assert is_solution(grid, puzzle)
        assert_minimal(puzzle)


def test_a_large_grid_is_minimized(is_solution):
    grid = sudoku.random_grid(9, seed=0)
    puzzle = sudoku.minimize(grid)
    assert is_solution(grid, puzzle)
    assert_minimal(puzzle)


@pytest.mark.parametrize("size", [1, 4, 6, 9])
@pytest.mark.parametrize("seed", range(2))
def test_generated_puzzles_are_minimal(size, seed):
    puzzle = sudoku.generate_puzzle(size, seed)
    assert_minimal(puzzle)
    assert sudoku.has_enough_digits(puzzle)


def test_the_seed_alone_decides_the_puzzle():
    state = random.getstate()
    assert sudoku.generate_puzzle(6, 1) == sudoku.generate_puzzle(6, 1)
    assert sudoku.generate_puzzle(6, 1) != sudoku.generate_puzzle(6, 2)
    assert random.getstate() == state


@pytest.mark.proof
def test_every_small_grid_can_be_drawn(small_grids):
    drawn = {str(sudoku.random_grid(4, seed)) for seed in range(5000)}
    assert drawn == set(map(str, small_grids))
