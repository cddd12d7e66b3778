import pytest

from reference_solutions import sudoku


@pytest.mark.parametrize(
    "name",
    [
        "norvig-easy50.txt",
        "norvig-hardest.txt",
        "norvig-top95.txt",
        pytest.param("royle-17clue.txt", marks=pytest.mark.proof),
    ],
)
def test_each_published_puzzle_has_exactly_one_solution(public_data, is_solution, name):
    lines = (public_data / name).read_text().split()
    assert lines
    for grid in map(sudoku.parse_grid, lines):
        (solution,) = sudoku.solutions(grid)
        assert is_solution(solution, grid)


@pytest.mark.slow
def test_tdoku_counts_and_solutions(public_data):
    lines = (public_data / "tdoku-counts.txt").read_text().split()
    assert lines
    for puzzle, count, *solution in (line.split(":") for line in lines):
        grid = sudoku.parse_grid(puzzle)
        assert sudoku.count_solutions(grid, 10_000) == int(count)
        if solution:
            assert sudoku.solve(grid) == sudoku.parse_grid(solution[0])


@pytest.mark.proof
def test_backtracking_and_dancing_links_agree_on_the_hard_puzzles(public_data):
    lines = (public_data / "norvig-top95.txt").read_text().split()
    assert lines
    for grid in map(sudoku.parse_grid, lines):
        n_columns, rows, _ = sudoku.cover_matrix(grid)
        assert sudoku.solve_fewest_candidates(grid) == sudoku.solve(grid)
        assert list(sudoku.dancing_links(n_columns, rows)) == [sudoku.exact_cover(n_columns, rows)]


@pytest.mark.proof
def test_no_clue_of_a_17_clue_puzzle_can_go(public_data):
    lines = (public_data / "royle-17clue.txt").read_text().split()
    assert lines
    for grid in map(sudoku.parse_grid, lines[::20]):
        assert sudoku.minimize(grid) == grid
