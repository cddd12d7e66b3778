from collections import Counter
from itertools import pairwise, product
from pathlib import Path
from random import Random

import pytest
from grader_assignments.knights_tour import checks, judges, solution
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import Case, Wrong

FOLDER = Path(checks.__file__).parent
CHECKS = {f.model.__name__: {check.name: check for check in f.checks} for f in checks.functions}
BOARDS = set(product(range(1, 13), repeat=2))
TOUR = [divmod(number, 4) for number in (0, 6, 8, 1, 7, 9, 2, 4, 10, 3, 5, 11)]  # Of 3×4.


def inputs(function, *names, seed=0):
    """The inputs of the named checks, or of all, without the draws."""
    found = []
    for name in names or CHECKS[function]:
        check = CHECKS[function][name]
        generated = check.generate(Random(seed)) if check.generate else ()
        found += [*check.examples, *check.sweep, *generated]
    return found


def starts(boards):
    return {(r, c, square) for r, c in boards for square in product(range(r), range(c))}


def bad_steps(path):
    steps = [(r2 - r1, c2 - c1) for (r1, c1), (r2, c2) in pairwise(path)]
    return {index: step for index, step in enumerate(steps) if abs(step[0] * step[1]) != 2}


def strays(rows, cols, path):
    return {i: (r, c) for i, (r, c) in enumerate(path) if not (0 <= r < rows and 0 <= c < cols)}


def broken_rules(rows, cols, path):
    rules = {
        "length": len(path) != rows * cols,
        "repeats": len(set(path)) < len(path),
        "off_the_board": strays(rows, cols, path),
        "steps": bad_steps(path),
    }
    return {rule for rule, broken in rules.items() if broken}


def is_legal_walk(rows, cols, path):
    return (rows, cols) in BOARDS and path and broken_rules(rows, cols, path) <= {"length"}


def complaint(judge, case, path):
    try:
        judge(case, path)
    except Wrong as wrong:
        return str(wrong)
    return None


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (TOUR, None),
        (None, "returned None, but there is a tour from (0, 0)"),
        ([], "your path is empty"),
        (TOUR[::-1], "your path starts on (2, 3), but the start is (0, 0)"),
        ([(0, 0), (-1, 2)], "your path has (-1, 2) at [1], which is off the 3×4 board"),
        ([*TOUR, (0, 0)], "your path visits (0, 0) twice, at [0] and [12]"),
        (
            [(0, 0), (0, 3)],
            "your path goes from (0, 0) to (0, 3) at [1], which is no knight's move",
        ),
        (TOUR[:-1], "your path visits 11 of the 12 squares, and misses (2, 3)"),
    ],
)
def test_the_judge_names_the_broken_rule(path, message):
    assert complaint(judges.tour_from_start, Case((3, 4, (0, 0)), TOUR), path) == message


def test_only_none_is_right_where_there_is_no_tour():
    case = Case((3, 3, (1, 1)), None)
    assert complaint(judges.tour_from_start, case, None) is None
    assert complaint(judges.tour_from_start, case, []) == (
        "your path is empty; there is no tour from (1, 1), so the answer is None"
    )


def test_the_judge_and_the_model_agree_with_the_rules_on_every_near_miss():
    for rows, cols, path in inputs("is_tour"):
        assert (rows, cols) in BOARDS
        accepted = complaint(judges.any_tour, Case((rows, cols), []), path) is None
        assert (
            accepted == solution.is_tour(rows, cols, path) == (not broken_rules(rows, cols, path))
        )


@pytest.mark.parametrize("rule", ["repeats", "off_the_board", "steps"])
def test_near_misses_break_only_their_own_rule(rule):
    kinds = Counter(frozenset(broken_rules(*case)) for case in inputs("is_tour", rule))
    assert set(kinds) == {frozenset(), frozenset([rule])}
    assert kinds[frozenset([rule])] > 100


def test_a_bad_step_comes_in_every_position_and_every_short_shape():
    found = [bad_steps(path) for *board, path in inputs("is_tour", "steps") if board == [5, 6]]
    assert {index for steps in found for index in steps} == set(range(29))
    shapes = {(abs(down), abs(across)) for steps in found for down, across in steps.values()}
    assert shapes >= set(product(range(4), repeat=2)) - {(0, 0), (1, 2), (2, 1)}


def test_one_stray_square_comes_first_last_and_midway_over_every_edge():
    kinds = set()
    for rows, cols, path in inputs("is_tour", "off_the_board"):
        if len(found := strays(rows, cols, path)) == 1:
            ((index, (row, col)),) = found.items()
            kinds.add((index == 0, index == len(path) - 1, row < 0, row >= rows, col < 0))
    assert len(kinds) == 3 * 4


def test_the_small_domains_are_swept():
    assert set(inputs("moves")) == starts(BOARDS)
    small = {(rows, cols) for rows, cols in BOARDS if rows * cols <= 21}
    assert set(inputs("find_tour")) == set(inputs("count_tours")) == starts(small)


def test_closed_tour_boards_reach_the_longest_side_with_every_short_one():
    boards = set(inputs("has_closed_tour"))
    assert all(1 <= side <= 1000 for board in boards for side in board)
    assert boards >= BOARDS | {(1000, 1000), (999, 999)}
    assert boards >= {*product(range(1, 7), (999, 1000)), *product((999, 1000), range(1, 7))}


def test_walks_are_legal_and_include_dead_ends_ties_and_whole_tours():
    walks = inputs("warnsdorff_choices")
    assert all(is_legal_walk(*walk) for walk in walks)
    assert {len(solution.warnsdorff_choices(*walk)) for walk in walks} >= {0, 1, 2, 3, 4, 8}
    assert {len(path) for *_, path in walks} >= {1, 143, 144}


def test_large_boards_include_every_narrow_one_and_every_side():
    sides = range(5, 41)
    boards = set(inputs("large_tour"))
    assert boards <= set(product(sides, sides))
    assert boards >= {*product((5, 6, 7), sides), *product(sides, (5, 6, 7)), (39, 39), (40, 40)}
    wider = [board for board in boards if min(board) >= 8]
    assert {rows for rows, _ in wider} == {cols for _, cols in wider} == set(range(8, 41))


@settings(max_examples=40)
@given(st.data())
def test_draws_stay_in_the_domain(data):
    assert is_legal_walk(*data.draw(CHECKS["warnsdorff_choices"]["midway"].draws))
    rows, cols = data.draw(CHECKS["has_closed_tour"]["largest"].draws)
    assert 1 <= min(rows, cols) <= max(rows, cols) <= 1000
