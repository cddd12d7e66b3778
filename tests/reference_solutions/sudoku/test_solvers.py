from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference_solutions import sudoku

EASY = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
TOP95_1 = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
ROYLE_1 = ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6..."
ANTI_BRUTE_FORCE = (
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
)


def solve_by_links(grid):
    size = len(grid)
    n_columns, rows, placements = sudoku.cover_matrix(grid)
    for cover in sudoku.dancing_links(n_columns, rows):
        digits = [placements[index][2] for index in cover]
        return [digits[start : start + size] for start in range(0, size * size, size)]
    return None


SOLVERS = [
    sudoku.solve,
    sudoku.solve_plain,
    sudoku.solve_fewest_candidates,
    sudoku.solve_by_colouring,
    solve_by_links,
]


@st.composite
def grids(draw, size, most_blanks):
    """Part of a solution, with up to two cells overwritten, so that givens may conflict."""
    random = Random(draw(st.integers(0, 10**6)))
    grid = sudoku.random_grid(size, random.randrange(10**6))
    for cell in random.sample(range(size * size), random.randint(0, most_blanks)):
        grid[cell // size][cell % size] = 0
    for _ in range(draw(st.integers(0, 2))):
        grid[random.randrange(size)][random.randrange(size)] = random.randint(1, size)
    return grid


@settings(max_examples=200)
@given(grid=grids(4, 16), limit=st.integers(1, 300))
def test_small_puzzles_have_the_solutions_that_filtering_every_grid_finds(small_grids, grid, limit):
    clues = [(r, c, digit) for r, row in enumerate(grid) for c, digit in enumerate(row) if digit]
    expected = [full for full in small_grids if all(full[r][c] == d for r, c, d in clues)]
    assert sorted(sudoku.solutions(grid)) == sorted(expected)
    assert sudoku.count_solutions(grid, limit) == min(limit, len(expected))
    for solver in SOLVERS:
        assert solver(grid) in (expected or [None])
    for known in expected[:2]:
        others = [other for other in expected if other != known]
        assert sudoku.another_solution(grid, known) in (others or [None])


@settings(max_examples=60)
@given(grid=grids(6, 26) | grids(9, 50))
def test_the_solvers_agree_on_larger_puzzles(is_solution, grid):
    answers = [solver(grid) for solver in SOLVERS]
    if sudoku.count_solutions(grid, 1):
        assert all(is_solution(answer, grid) for answer in answers)
    else:
        assert answers == [None] * len(SOLVERS)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("size", [1, 8, 12, 16])
def test_any_box_size(is_solution, solver, size):
    random = Random(size)
    grid = [[d * (random.random() < 0.7) for d in row] for row in sudoku.random_grid(size, 0)]
    assert is_solution(solver(grid), grid)


@pytest.mark.parametrize("size", [1, 4, 6, 9, 16])
def test_the_empty_grid_is_solved(is_solution, size):
    empty = [[0] * size for _ in range(size)]
    assert is_solution(sudoku.solve(empty), empty)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("text", ["11" + "." * 79, "." * 70 + "9" + "." * 9 + "9", "1" * 81])
def test_conflicting_givens_have_no_solution(solver, text):
    assert solver(sudoku.parse_grid(text)) is None


@pytest.mark.parametrize("text", [EASY, INKALA, TOP95_1, ROYLE_1, ANTI_BRUTE_FORCE])
def test_well_known_puzzles_have_one_solution(is_solution, text):
    grid = sudoku.parse_grid(text)
    solution = sudoku.solve(grid)
    assert is_solution(solution, grid)
    assert sudoku.another_solution(grid, solution) is None
    assert solve_by_links(grid) == solution


@pytest.mark.parametrize(
    ("text", "fewest_first", "placements"),
    [
        (EASY, False, 200),
        (INKALA, False, 49_558),
        pytest.param(TOP95_1, False, 9_727_396, marks=pytest.mark.exhaustive),
        (EASY, True, 49),
        (INKALA, True, 10_101),
        (TOP95_1, True, 481),
        (ROYLE_1, True, 4_835),
        (ANTI_BRUTE_FORCE, True, 45_267),
    ],
)
def test_the_size_of_the_backtracking_search(text, fewest_first, placements):
    assert sudoku.count_placements(sudoku.parse_grid(text), fewest_first=fewest_first) == placements


def test_a_row_needs_as_many_colours_as_it_has_cells():
    graph = sudoku.colouring_graph(4)
    assert sudoku.colour_graph(graph, 3, {}) is None
    colours = sudoku.colour_graph(graph, 4, {})
    assert all(colours[cell] != colours[other] for cell in graph for other in graph[cell])
