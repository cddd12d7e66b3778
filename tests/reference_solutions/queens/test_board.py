import json
from itertools import combinations, product

import pytest

from reference_solutions.queens import attacks, count_completions, is_solution


@pytest.mark.parametrize("n", range(6))
def test_a_solution_is_a_placement_without_attacks(n):
    for columns in product(range(n), repeat=n):
        peaceful = not any(attacks(*pair) for pair in combinations(enumerate(columns), 2))
        assert is_solution(list(columns)) is peaceful


def test_refuses_impossible_squares():
    with pytest.raises(ValueError, match="not on the 2×2 board"):
        is_solution([0, 2])
    with pytest.raises(ValueError, match="cannot both stand"):
        attacks((1, 1), (1, 1))


def test_exercism_cases(public_data):
    cases = json.loads((public_data / "exercism-queen-attack.json").read_bytes())["cases"]
    assert cases
    for case in cases:
        positions = [queen["position"] for queen in case["input"].values()]
        queens = [(position["row"], position["column"]) for position in positions]
        if case["property"] == "canAttack":
            assert attacks(*queens) is case["expected"]
        elif case["expected"] == 0:  # Their way of saying that the square is accepted.
            assert count_completions(8, queens) > 0
        else:
            with pytest.raises(ValueError, match="not on the 8×8 board"):
                count_completions(8, queens)
