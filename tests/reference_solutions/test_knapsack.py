import json
from itertools import compress, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference_solutions import knapsack

SOLVERS = [knapsack.best_value, knapsack.best_value_by_decisions, knapsack.best_value_by_table]
items = st.lists(st.tuples(st.integers(0, 20), st.integers(0, 12)), max_size=7)


def fitting_choices(weights, capacity):
    choices = product((0, 1), repeat=len(weights))
    return [choice for choice in choices if sum(compress(weights, choice)) <= capacity]


@given(items, st.integers(0, 40))
def test_every_solver_agrees_with_trying_all_subsets(items, capacity):
    values, weights = [value for value, _ in items], [weight for _, weight in items]
    best = max(sum(compress(values, choice)) for choice in fitting_choices(weights, capacity))
    assert [solver(values, weights, capacity) for solver in SOLVERS] == [best] * 3
    chosen = knapsack.best_items(values, weights, capacity)
    assert chosen == sorted(set(chosen))
    assert sum(values[item] for item in chosen) == best
    assert sum(weights[item] for item in chosen) <= capacity


@given(st.lists(st.integers(0, 12), max_size=7), st.integers(0, 40))
def test_graph_sizes_follow_their_definitions(weights, capacity):
    levels = [len(fitting_choices(weights[:depth], capacity)) for depth in range(len(weights) + 1)]
    assert knapsack.decision_nodes(weights, capacity) == sum(levels)
    assert knapsack.subset_nodes(weights, capacity) == levels[-1]


@pytest.mark.parametrize(
    ("weights", "capacity", "decisions", "subsets"),
    [([1, 2, 5, 6, 7], 11, 45, 17), ([1] * 10, 10, 2047, 1024), ([], 5, 1, 1)],
)
def test_known_graph_sizes(weights, capacity, decisions, subsets):
    assert knapsack.decision_nodes(weights, capacity) == decisions
    assert knapsack.subset_nodes(weights, capacity) == subsets


def test_backtracking_copes_with_many_heavy_items():
    values, weights = list(range(40)), [10**12] * 40
    assert knapsack.best_items(values, weights, 3 * 10**12) == [37, 38, 39]


@pytest.mark.parametrize("solver", [*SOLVERS, knapsack.best_items])
@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        (([1], [], 0), "1 values but 0 weights"),
        (([-1], [1], 0), "values cannot be negative"),
        (([1], [-1], 0), "weights cannot be negative"),
        (([1], [1], -1), "capacity cannot be negative"),
    ],
)
def test_refuses_bad_problems(solver, problem, cause):
    with pytest.raises(ValueError, match=cause):
        solver(*problem)


def test_exercism_cases(public_data):
    cases = json.loads((public_data / "exercism-knapsack.json").read_bytes())["cases"]
    assert cases
    for case, solver in product(cases, SOLVERS):
        values = [item["value"] for item in case["input"]["items"]]
        weights = [item["weight"] for item in case["input"]["items"]]
        assert solver(values, weights, case["input"]["maximumWeight"]) == case["expected"]


def burkardt_problems(public_data, *, large):
    problems = json.loads((public_data / "burkardt-knapsack.json").read_bytes())
    return [problem for problem in problems if (len(problem["values"]) > 20) == large]


@pytest.mark.parametrize("large", [False, pytest.param(True, marks=pytest.mark.proof)])
def test_burkardt_optima(public_data, large):
    problems = burkardt_problems(public_data, large=large)
    assert problems
    for problem in problems:
        best = knapsack.best_value(problem["values"], problem["weights"], problem["capacity"])
        assert best == problem["optimum"]
