from pathlib import Path
from random import Random

import pytest
from grader_assignments.knapsack import checks, inputs, judges, large_inputs, solution
from hypothesis import given

from grader import Case, Efficiency, Wrong

FOLDER = Path(solution.__file__).parent
SEEDS = range(5)
TIED = Case(([6, 6, 0, 5], [2, 3, 0, 1], 3), answer=[0, 3])


def inputs_of(check, seed=0):
    generated = check.generate(Random(seed)) if check.generate else ()
    generated = generated.values() if isinstance(generated, dict) else generated
    return [*check.examples, *check.sweep, *generated]


def correctness_inputs(checks_of_a_function, seed):
    kept = [check for check in checks_of_a_function if not isinstance(check, Efficiency)]
    return [case for check in kept for case in inputs_of(check, seed)]


def assert_in_domain(values, weights, capacity):
    assert len(values) == len(weights) <= 12
    assert all(0 <= value <= 1000 for value in values)
    assert all(0 <= weight <= 300 for weight in weights)
    assert 0 <= capacity <= 1000


@pytest.mark.parametrize("chosen", [[0, 3], [3, 0], [0, 2, 3]])
def test_every_best_selection_is_accepted(chosen):
    assert judges.best_selection(TIED, chosen) is None


@pytest.mark.parametrize(
    ("case", "chosen", "message"),
    [
        (TIED, [0, 4], "4 is not the index of an item: the items are 0 to 3"),
        (TIED, [0, -1], "-1 is not the index of an item: the items are 0 to 3"),
        (Case(([], [], 3), []), [0], "0 is not the index of an item: there are no items"),
        (TIED, [0, 2, 2, 3], "you take item 2 more than once"),
        (TIED, [1, 3], "your items weigh 4, but the capacity is 3"),
        (TIED, [1], "your items are worth 6, but 11 is possible"),
        (TIED, [], "your items are worth 0, but 11 is possible"),
    ],
)
def test_a_wrong_selection_is_told_the_rule_it_breaks(case, chosen, message):
    with pytest.raises(Wrong) as raised:
        judges.best_selection(case, chosen)
    assert str(raised.value) == message


@pytest.mark.parametrize("seed", SEEDS)
def test_correctness_inputs_stay_in_the_domain_and_reach_its_edges(seed):
    selections = correctness_inputs(checks.selection_checks, seed)
    counts = correctness_inputs(checks.counting_checks, seed)
    for knapsacks in (selections, [(weights, weights, room) for weights, room in counts]):
        for knapsack in knapsacks:
            assert_in_domain(*knapsack)
        assert {len(weights) for _, weights, _ in knapsacks} == set(range(13))
        assert {0, 300} <= {weight for _, weights, _ in knapsacks for weight in weights}
        assert {0, 1000} <= {capacity for _, _, capacity in knapsacks}
    assert {0, 12_000} <= {solution.best_value(*knapsack) for knapsack in selections}


@given(inputs.knapsacks(most=12), inputs.knapsacks(most=6, lightest=0))
def test_drawn_inputs_stay_in_the_domain(positive, any_weights):
    assert_in_domain(*positive)
    assert_in_domain(*any_weights)
    assert 0 not in positive[1]


@pytest.mark.parametrize("check", checks.selection_checks[:5], ids=lambda check: check.name)
def test_zero_weights_are_in_a_check_of_their_own(check):
    has_zero = {0 in weights for _, weights, _ in inputs_of(check)}
    assert has_zero == {check.name == "zero_weights"}


@pytest.mark.parametrize("seed", SEEDS)
def test_efficiency_inputs_keep_the_handouts_promises(seed):
    cases = large_inputs.thirty_items(Random(seed)) | large_inputs.forty_items(Random(seed))
    fitting = []
    for label, (values, weights, capacity) in cases.items():
        assert 30 <= len(values) == len(weights) <= 40
        assert label.startswith(f"{len(values)} items")
        assert all(0 <= number <= 10**12 for number in [*values, *weights, capacity])
        assert capacity > 10**11
        fitting.append(solution.subset_nodes(weights, capacity))
    assert 15_000 < max(fitting) <= 20_000
