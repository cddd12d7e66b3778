from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from grader_assignments.sudoku import checks, grids, judges, puzzles, screening, solution
from grader_assignments.sudoku.checks import DEAD_END, PUZZLE, TWO_WAYS
from grader_assignments.sudoku.minimal_puzzles import minimal_puzzles
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import Case, Efficiency, Wrong
from reference_solutions.sudoku import count_placements, fill_singles, parse_grid

FOLDER = Path(solution.__file__).parent
SOLVED = parse_grid("1234 3412 2143 4321")
CLASH = parse_grid("1... .1.. .... ....")
ONE_SPARE = parse_grid("12.. ...2 ..4. .3..")
MATRIX = (4, [[0, 1], [1, 2], [0, 3], [2], [1, 3], [3]])
TABLES = {name: table for name, table in vars(puzzles).items() if name.isupper()}
UNIQUE = [name for name in TABLES if name != "THREE_WAY_GUESSES"]


def complaint(judge, case, answer):
    try:
        judge(case, answer)
    except Wrong as wrong:
        return str(wrong)
    return None


@cache
def inputs_of(name, *, efficiency=False):
    found = []
    for check in getattr(checks, name).checks:
        if isinstance(check, Efficiency) == efficiency:
            generated = check.generate(Random(0)) if check.generate else ()
            generated = generated.values() if isinstance(generated, dict) else generated
            found += [*check.examples, *check.sweep, *generated]
    return [args if isinstance(args, tuple) else (args,) for args in found]


def assert_in_domain(name, args):
    if name == "exact_cover":
        n_columns, rows = args
        assert 0 <= n_columns <= 10
        assert len(rows) <= 12
        assert all(row and len(set(row) & set(range(n_columns))) == len(row) for row in rows)
        return
    grid, size = args[0], len(args[0])
    assert size in (4, 9)
    assert all(len(row) == size and set(row) <= set(range(size + 1)) for row in grid)
    if name in ("candidates", "hidden_singles"):
        assert solution.is_valid(grid)
    if name == "candidates":
        assert args[1] in grids.blanks(grid)
    if name == "count_solutions":
        assert 1 <= args[1] <= 300
    if name == "minimize":
        assert (size, solution.count_solutions(grid, 2)) == (4, 1)


@pytest.mark.parametrize(
    ("puzzle", "answer", "message"),
    [
        (TWO_WAYS, SOLVED, None),
        (TWO_WAYS, parse_grid("3214 1432 2143 4321"), None),
        (DEAD_END, None, None),
        (PUZZLE, None, "returned None, but the grid has a solution"),
        (DEAD_END, DEAD_END, "returned a grid, expected None, as the grid has no solution"),
        (
            CLASH,
            SOLVED,
            "returned a grid, expected None, as the givens conflict: "
            "cells (0, 0) and (1, 1) share a box, and both hold 1",
        ),
        (PUZZLE, SOLVED[:3], "your grid should have 4 rows, not 3"),
        (PUZZLE, [*SOLVED[:3], [4, 3, 2]], "row 3 should have 4 cells, not 3"),
        (PUZZLE, PUZZLE, "cell (0, 1) is still empty"),
        (PUZZLE, SOLVED[::-1], "cell (0, 0) holds 4, but 1 was given there"),
        (PUZZLE, [[1, 5, 3, 4], *SOLVED[1:]], "cell (0, 1) holds 5, but the digits are 1 to 4"),
        (PUZZLE, [[1, -2, 3, 4], *SOLVED[1:]], "cell (0, 1) holds -2, but the digits are 1 to 4"),
        (
            grids.empty(4),
            parse_grid("1231 3412 2143 4321"),
            "cells (0, 0) and (0, 3) share a row, and both hold 1",
        ),
        (
            grids.empty(4),
            parse_grid("1234 3412 1234 3412"),
            "cells (0, 0) and (2, 0) share a column, and both hold 1",
        ),
        (
            grids.empty(4),
            parse_grid("1234 2341 3412 4123"),
            "cells (0, 1) and (1, 0) share a box, and both hold 2",
        ),
    ],
)
def test_the_judge_of_solve(puzzle, answer, message):
    case = Case((puzzle,), solution.solve(puzzle))
    assert complaint(judges.completed_grid, case, answer) == message


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (PUZZLE, None),
        ([], "your grid should have 4 rows, not 0"),
        (SOLVED, "cell (0, 2) holds 3, but nothing was given there"),
        (parse_grid("3... ...2 ..4. .3.."), "cell (0, 0) holds 3, but 1 was given there"),
        (grids.empty(4), "you removed too much: your grid has more than one solution"),
        (
            ONE_SPARE,
            "the 2 at (0, 1) can still be removed: without it, your grid still has one solution",
        ),
    ],
)
def test_the_judge_of_minimize(answer, message):
    case = Case((ONE_SPARE,), PUZZLE, minimal_puzzles(ONE_SPARE))
    assert complaint(judges.minimal_puzzle, case, answer) == message


@pytest.mark.parametrize(
    ("matrix", "chosen", "message"),
    [
        (MATRIX, [2, 1], None),
        (MATRIX, [5, 0, 3], None),
        ((0, []), [], None),
        ((1, []), None, None),
        ((0, []), None, "returned None, but there is an exact cover"),
        ((0, []), [0], "0 is not the index of a row: there are no rows"),
        (MATRIX, [0, 3, -1], "-1 is not the index of a row: the rows are 0 to 5"),
        (MATRIX, [1, 2, 1], "you list row 1 more than once"),
        (MATRIX, [0, 1, 5], "rows 0 and 1 both cover column 1"),
        (MATRIX, [0, 3], "none of your rows covers column 3"),
        (
            (1, []),
            [],
            "none of your rows covers column 0; there is no exact cover, so the answer is None",
        ),
    ],
)
def test_the_judge_of_exact_cover(matrix, chosen, message):
    case = Case(matrix, solution.exact_cover(*matrix))
    assert complaint(judges.covering_rows, case, chosen) == message


@pytest.mark.parametrize("text", ["12.4 3.12 .1.3 ..2.", ".234 .41. 21.. 4..1"])
def test_minimize_is_judged_by_its_definition_on_every_subset(text):
    puzzle = parse_grid(text)
    givens = grids.givens(puzzle)
    subsets = [frozenset(gone) for n in range(len(givens)) for gone in combinations(givens, n)]
    unique = {s for s in subsets if solution.count_solutions(grids.blanked(puzzle, s), 2) == 1}
    minimal = {s for s in unique if not any(s < other for other in unique)}
    case = Case((puzzle,), None, minimal_puzzles(puzzle))
    accepted = {
        s for s in subsets if not complaint(judges.minimal_puzzle, case, grids.blanked(puzzle, s))
    }
    assert len(minimal) > 5
    assert accepted == minimal


@pytest.mark.parametrize("name", [f.model.__name__ for f in checks.functions[1:]])
def test_correctness_inputs_stay_in_the_domain(name):
    for args in inputs_of(name):
        assert_in_domain(name, args)

    @settings(max_examples=20)
    @given(st.one_of(c.draws for c in getattr(checks, name).checks if c.draws is not None))
    def drawn_inputs_do_too(args):
        assert_in_domain(name, args if isinstance(args, tuple) else (args,))

    drawn_inputs_do_too()


def test_neighbours_is_checked_on_its_whole_domain():
    assert len(set(inputs_of("neighbours"))) == 4**2 + 9**2 + 16**2


@pytest.mark.parametrize("name", ["is_valid", "hidden_singles", "solve", "count_solutions"])
def test_grids_of_both_sizes_run_from_empty_to_full(name):
    filled = {(len(grid), len(grids.givens(grid))) for grid, *_ in inputs_of(name)}
    assert {(4, 0), (4, 16), (9, 0), (9, 81)} <= filled


@pytest.mark.parametrize("name", ["solve", "count_solutions"])
def test_searches_meet_conflicts_and_every_number_of_solutions(name):
    kinds = {
        (len(grid), solution.count_solutions(grid, 2) if solution.is_valid(grid) else "conflict")
        for grid, *_ in inputs_of(name)
    }
    assert kinds == {(size, kind) for size in (4, 9) for kind in (0, 1, 2, "conflict")}


def test_the_other_inputs_reach_their_edges():
    assert {1, 300} <= {solution.count_solutions(*args) for args in inputs_of("count_solutions")}
    assert {0, 9} <= {len(solution.candidates(*args)) for args in inputs_of("candidates")}
    assert {len(grids.givens(grid)) for (grid,) in inputs_of("minimize")} == set(range(4, 17))
    shapes = {(n_columns, len(rows)) for n_columns, rows in inputs_of("exact_cover")}
    assert {(0, 0), (10, 0), (1, 12), (10, 12)} <= shapes


@pytest.mark.parametrize(("name", "steps"), [("solve", 2000), ("count_solutions", 10_000)])
def test_textbook_searches_of_the_correctness_grids_are_short(name, steps):
    for grid, *limit in inputs_of(name):
        if len(grid) == 9:
            assert screening.is_quick(grid, limit=limit[0] if limit else 1, steps=steps)


@pytest.mark.parametrize("fewest_first", [False, True])
def test_steps_are_the_reference_solvers_placements(fewest_first):
    grid = parse_grid(puzzles.NEED_GUESSES[0])
    steps = screening.count_steps(
        grid, grids.blanks(grid), 1, 10_000, fewest_first=fewest_first, downwards=False
    )
    assert steps == count_placements(grid, fewest_first=fewest_first)
    assert not screening.is_quick(grid, limit=1, steps=steps - 1)


@pytest.mark.parametrize("name", UNIQUE)
def test_stored_puzzles_have_one_solution(name):
    assert {solution.count_solutions(parse_grid(text), 2) for text in TABLES[name]} == {1}


@pytest.mark.parametrize("text", puzzles.THREE_WAY_GUESSES)
def test_the_best_cell_of_a_three_way_guess_needs_its_last_candidate(text):
    grid = parse_grid(text)
    assert min(len(solution.candidates(grid, cell)) for cell in grids.blanks(grid)) == 3
    solvable = {
        digit: solution.solve(grids.placed(grid, [(0, 0, digit)])) is not None
        for digit in solution.candidates(grid, (0, 0))
    }
    assert solvable == {1: False, 2: False, 9: True}


def test_singles_do_not_solve_the_puzzles_that_need_guesses():
    for text in puzzles.NEED_GUESSES + puzzles.HARD + puzzles.FULLER_WITH_SPARE_GIVENS:
        assert grids.blanks(fill_singles(parse_grid(text)))


@pytest.mark.proof
@pytest.mark.parametrize("text", puzzles.HARD + puzzles.SEVENTEEN_CLUES)
def test_timed_puzzles_part_the_two_ways_of_choosing_a_cell(text):
    def steps(order, fewest_first):
        return screening.count_steps(
            grid, order, 2, 200_000, fewest_first=fewest_first, downwards=False
        )

    grid, most = parse_grid(text), 120 if text in puzzles.HARD else 840
    assert steps(grids.blanks(grid), fewest_first=False) == 200_000
    assert all(steps(order, fewest_first=True) <= most for order in screening.scan_orders(grid))


def test_efficiency_inputs_keep_the_handouts_promises():
    assert {81 - text.count(".") for text in puzzles.SEVENTEEN_CLUES} == {17}
    for name in TABLES:
        if name.endswith("SPARE_GIVENS"):
            for grid in map(parse_grid, TABLES[name]):
                assert 20 <= len(grids.givens(grid)) <= 35
                assert solution.minimize(grid) != grid
    for n_columns, rows in inputs_of("exact_cover", efficiency=True):
        assert n_columns == 324
        assert len(rows) < 729 // 2
        assert len(solution.exact_cover(n_columns, rows)) == 81
