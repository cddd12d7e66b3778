from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from grader_assignments.queens import checks, judges, solution
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import Case, Efficiency, Wrong

FOLDER = Path(checks.__file__).parent
CHECKS = {f.model.__name__: {check.name: check for check in f.checks} for f in checks.functions}


def inputs(function, *names, seed=0):
    """The inputs of the named checks, or of all the correctness checks, without the draws."""
    found = []
    for name, check in CHECKS[function].items():
        if name in names or not (names or isinstance(check, Efficiency)):
            generated = check.generate(Random(seed)) if check.generate else ()
            found += [*check.examples, *check.sweep, *generated]
    return found


def attacks(queens):
    """Each attack, as the two rows and the difference between the columns."""
    return [
        (r1, r2, c2 - c1)
        for (r1, c1), (r2, c2) in combinations(sorted(queens), 2)
        if r1 == r2 or abs(c2 - c1) in (0, r2 - r1)
    ]


def is_placement(columns):
    return 1 <= len(columns) <= 8 and all(col in range(len(columns)) for col in columns)


def are_distinct_squares(n, queens):
    return len(set(queens)) == len(queens) and all(0 <= r < n and 0 <= c < n for r, c in queens)


@pytest.mark.parametrize("columns", [[1, 3, 0, 2], [2, 0, 3, 1]])
def test_the_judge_accepts_every_solution(columns):
    assert judges.any_solution(Case((4,), [1, 3, 0, 2]), columns) is None


@pytest.mark.parametrize(
    ("n", "columns", "message"),
    [
        (4, None, "returned None, but the 4×4 board has a solution"),
        (4, [1, 3, 0], "your placement has length 3, but n is 4"),
        (4, [0, 2, 4, 1, 3], "your placement has length 5, but n is 4"),
        (4, [2, 4, 1, 3], "your queen in row 1 is in column 4, but the columns are 0 to 3"),
        (4, [0, 2, -1, 1], "your queen in row 2 is in column -1, but the columns are 0 to 3"),
        (4, [1, 3, 0, 1], "your queens on (0, 1) and (3, 1) share a column"),
        (4, [0, 2, 3, 1], "your queens on (1, 2) and (2, 3) share a diagonal"),
        (4, [3, 1, 0, 2], "your queens on (1, 1) and (2, 0) share a diagonal"),
        (
            2,
            [],
            "your placement has length 0, but n is 2; "
            "this board has no solution, so the answer is None",
        ),
    ],
)
def test_the_judge_names_the_broken_rule(n, columns, message):
    with pytest.raises(Wrong) as wrong:
        judges.any_solution(Case((n,), solution.solve(n)), columns)
    assert str(wrong.value) == message


def test_the_judge_agrees_with_the_model_on_every_small_placement():
    for columns in inputs("is_solution", "small"):
        try:
            judges.any_solution(Case((len(columns),), solution.solve(len(columns))), columns)
        except Wrong:
            assert not solution.is_solution(columns)
        else:
            assert solution.is_solution(columns)


def test_placements_include_every_solution_and_an_only_attack_between_any_two_rows():
    placements = inputs("is_solution")
    assert all(map(is_placement, placements))
    largest = {tuple(columns) for columns in placements if len(columns) == 8}
    found = [attacks(enumerate(columns)) for columns in largest]
    assert found.count([]) == 92
    assert {each[0] for each in found if len(each) == 1} == {
        (upper, lower, slope * (lower - upper))
        for upper, lower in combinations(range(8), 2)
        for slope in (-1, 0, 1)
    }


def test_the_small_domains_are_swept():
    assert inputs("solve") == inputs("count_solutions") == [1, 2, 3, 4, 5, 6]
    assert inputs("solve", "eight", "fifteen") == [7, 8, 12, 13, 14, 15]
    assert inputs("count_solutions", "eight") == [7, 8]
    largest = {1: 4, 2: 6, 3: 8, 4: 8}
    assert inputs("search_nodes") == [(n, a) for a in largest for n in range(1, largest[a] + 1)]


@pytest.mark.parametrize("seed", range(10))
def test_given_queens_stay_in_the_domain_and_reach_its_edges(seed):
    small = inputs("count_completions", seed=seed)
    eight = inputs("count_completions", "eight", seed=seed)
    thirteen = inputs("count_completions", "thirteen", "thirteen_with_a_gap", seed=seed)
    assert all(are_distinct_squares(*board) for board in small + eight + thirteen)
    assert {n for n, _ in small} == {1, 2, 3, 4, 5, 6}
    assert {len(queens) for _, queens in small} >= {*range(7), 25}
    assert {n for n, _ in eight} == {7, 8}
    for n, (one, other) in thirteen:
        assert n == 13
        assert max(one[0], other[0]) < 3
    assert sum(not attacks(queens) for _, queens in thirteen) == 2


@settings(max_examples=40)
@given(st.data())
def test_draws_stay_in_the_domain(data):
    assert is_placement(data.draw(CHECKS["is_solution"]["largest"].draws))
    n, queens = data.draw(CHECKS["count_completions"]["crowded"].draws)
    assert n <= 6
    assert are_distinct_squares(n, queens)
