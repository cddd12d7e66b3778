"""A search that is too large is shown where it branches, and where a pruned one would stop."""

import pytest
from grader_plugins.lines.slowness import past_a_dead_end

from grader import Submission, grade, load_suite
from grader._authoring.authoring import authoring_of
from grader._authoring.catalogue import runner_of

pytestmark = pytest.mark.slow

AT_THE_LEAVES = """\
def best_value(values, weights, capacity):
    def search(item, load, worth):
        if item == len(values):
            for _ in range(3):
                pass
            return worth if load <= capacity else 0
        best = 0
        for taken in (0, 1):
            found = search(item + 1, load + taken * weights[item], worth + taken * values[item])
            best = max(best, found)
        return best
    return search(0, 0, 0)
"""


def graded(source):
    work = Submission("sample", {"knapsack.py": source.encode()})
    return grade(load_suite("knapsack"), work, only=["best_value"])


def test_the_choice_is_named_and_not_the_innermost_loop(failed):
    check = failed(graded(AT_THE_LEAVES))
    branches, dead_end = check.pointers
    assert (branches.frame.line, check.diagnosis.id) == (8, "advice")
    assert "`load` comes to hold 55 here" in dead_end.text
    assert (check.growth.curve, check.growth.size_is) == ("exponential", "`len(values)`")


def test_a_table_is_not_called_exponential(failed):
    source = """\
def best_value(values, weights, capacity):
    best = [0] * (capacity + 1)
    for value, weight in zip(values, weights):
        for room in range(capacity, weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + value)
    return best[capacity]
"""
    check = failed(graded(source))
    assert (check.growth, check.pointers, check.location.line) == (None, (), 2)
    assert "table" in check.diagnosis.hint


FIRST_EMPTY_CELL = """\
def solve(grid):
    for row in grid:
        if 0 in row:
            at = row.index(0)
            for row[at] in set(range(1, len(grid) + 1)) - set(row):
                if solve(grid):
                    return grid
            row[at] = 0
            return None
    return grid
"""


def test_a_sudoku_is_filled_in_though_a_cell_has_no_candidate():
    suite, work = load_suite("sudoku"), Submission("a", {"sudoku.py": FIRST_EMPTY_CELL.encode()})
    (function,) = suite.chosen(["solve"])
    with runner_of(suite.assignment, work, function) as runner:
        assert (
            "The last cell has had no candidate"
            in past_a_dead_end(runner, function.checks[-1]).text
        )


@pytest.mark.parametrize("name", ["knapsack", "queens", "sudoku"])
def test_only_slow_solutions_go_past_a_dead_end(name):
    suite = load_suite(name)
    authoring, names = authoring_of(suite), [each.name for each in suite.stored.functions]
    found = {"alternatives": [], "slow": []}
    for function in suite.stored.functions:
        check = function.checks[-1]
        for folder in found if check.dead_end else ():
            for entry in (
                e for e in authoring.entries(folder, names) if function.name in e.functions
            ):
                with runner_of(suite.assignment, authoring.submission(entry), function) as runner:
                    found[folder] += [entry.path.stem] if past_a_dead_end(runner, check) else []
    # That one is quick enough for the one function that needs no pruning.
    assert {*found["alternatives"]} <= {"clumsy_third_attempt"}
    assert found["slow"] or name == "sudoku"  # Its slow one keeps digits as bits.
