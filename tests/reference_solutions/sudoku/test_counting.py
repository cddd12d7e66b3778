from itertools import combinations, product
from math import factorial

import pytest

from reference_solutions import sudoku


def test_there_are_288_small_grids(small_grids):
    assert sudoku.count_grids(4) == len(small_grids) == 288


def test_there_are_2_612_736_bands():
    assert sudoku.count_bands() == 2_612_736


@pytest.mark.slow
def test_the_number_of_9x9_grids():
    assert sudoku.count_grids(9) == 6_670_903_752_021_072_936_960


@pytest.mark.proof
def test_6x6_grids_fall_into_49_classes():
    sizes = [n_grids for _, n_grids in sudoku.grid_classes(6)]
    assert len(sizes) == 49
    assert sum(sizes) == sudoku.count_grids(6) == 28_200_960
    assert all(sudoku.count_symmetries(6) % size == 0 for size in sizes)


def test_burnside_and_flood_fill_both_find_two_small_classes():
    assert sudoku.count_classes_by_burnside(4) == 2
    assert [n_grids for _, n_grids in sudoku.grid_classes(4)] == [96, 192]


def test_the_small_cell_permutations_form_a_group():
    group = set(sudoku.cell_permutations(4))
    assert {tuple(a[source] for source in b) for a, b in product(group, repeat=2)} == group


@pytest.mark.parametrize(("size", "order"), [(1, 1), (4, 128), (6, 3456)])
def test_cell_permutations_turn_grids_into_grids(size, order):
    digits = [digit for row in sudoku.random_grid(size, seed=0) for digit in row]
    moves = list(sudoku.cell_permutations(size))
    assert len(moves) == len(set(moves)) == order
    assert sudoku.count_symmetries(size) == order * factorial(size)
    for move in moves:
        assert sudoku.is_valid(sudoku.parse_grid("".join(str(digits[source]) for source in move)))


def test_the_fewest_clues_of_a_small_puzzle_are_four():
    assert sudoku.fewest_clues(4) == 4


def test_25_728_small_puzzles_have_four_clues():
    classes = sudoku.grid_classes(4)
    assert sum(n * len(list(sudoku.puzzles_with_clues(grid, 4))) for grid, n in classes) == 25_728


@pytest.mark.parametrize("n_clues", [0, 3, 4, 5, 14, 16])
def test_hitting_sets_find_the_puzzles_that_trying_every_set_of_clues_finds(small_grids, n_clues):
    cells = list(product(range(4), repeat=2))
    for grid, _ in sudoku.grid_classes(4):
        shared = [{(r, c) for r, c in cells if g[r][c] == grid[r][c]} for g in small_grids]
        expected = [
            [[grid[r][c] * ((r, c) in clues) for c in range(4)] for r in range(4)]
            for clues in map(set, combinations(cells, n_clues))
            if sum(map(clues.issubset, shared)) == 1
        ]
        assert sorted(sudoku.puzzles_with_clues(grid, n_clues)) == sorted(expected)
