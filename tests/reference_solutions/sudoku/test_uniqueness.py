from itertools import product

import pytest

from reference_solutions import sudoku

SOLUTION = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"


def without(grid, cells):
    return [[d * ((r, c) not in cells) for c, d in enumerate(row)] for r, row in enumerate(grid)]


@pytest.mark.parametrize(
    ("corners", "count"),
    [([(0, 1), (0, 6), (1, 1), (1, 6)], 2), ([(1, 2), (1, 5), (8, 2), (8, 5)], 1)],
    ids=["two boxes", "four boxes"],
)
def test_77_clues_are_too_few_if_a_rectangle_in_two_boxes_is_blank(corners, count):
    solution = sudoku.parse_grid(SOLUTION)
    assert sudoku.count_solutions(without(solution, corners), 3) == count
    assert (corners in sudoku.unavoidable_rectangles(solution)) == (count == 2)


@pytest.mark.parametrize("size", [4, 6, 9])
def test_unavoidable_sets_are_minimal_and_the_smallest_are_the_rectangles(size):
    solution = sudoku.random_grid(size, seed=3)
    found = sudoku.unavoidable_sets(solution, 2)
    assert [s for s in found if len(s) <= 4] == sorted(sudoku.unavoidable_rectangles(solution))
    assert found
    for cells in found[:12]:
        assert sudoku.count_solutions(without(solution, cells), 2) == 2
        for kept in cells:
            assert sudoku.count_solutions(without(solution, set(cells) - {kept}), 2) == 1


def test_every_minimal_difference_between_small_grids_is_found(small_grids):
    cells = list(product(range(4), repeat=2))
    for solution, _ in sudoku.grid_classes(4):
        others = [other for other in small_grids if other != solution]
        changes = {frozenset((r, c) for r, c in cells if o[r][c] != solution[r][c]) for o in others}
        minimal = [sorted(s) for s in changes if not any(smaller < s for smaller in changes)]
        assert sorted(sudoku.unavoidable_sets(solution, 4)) == sorted(minimal)


def test_eliminations_never_remove_the_solution():
    eliminated = 0
    for seed in range(100):
        puzzle = sudoku.generate_puzzle(4 if seed % 4 else 6, seed)
        solution = sudoku.solve(puzzle)
        for row, col, digit in sudoku.unique_rectangle_eliminations(puzzle):
            assert digit in sudoku.candidates(puzzle, (row, col))
            assert digit != solution[row][col]
            eliminated += 1
    assert eliminated


def test_a_unique_rectangle_makes_progress_where_singles_cannot():
    grid = sudoku.parse_grid(
        "157...698 ..2165743 436987251 52387.91. 7.45193.. ..1..3.75 3.8.5..69 2.5.9.... 619...5.."
    )
    assert sudoku.fill_singles(grid) == grid
    assert sudoku.unique_rectangle_eliminations(grid) == [(5, 1, 8), (5, 1, 9)]


@pytest.mark.parametrize(("absent", "enough"), [((6,), True), ((4, 7), False)])
def test_one_digit_may_be_absent_but_not_two(absent, enough):
    grid = [[d * (d not in absent) for d in row] for row in sudoku.parse_grid(SOLUTION)]
    assert sudoku.has_enough_digits(grid) is enough
    assert (sudoku.count_solutions(grid, 2) == 1) is enough
