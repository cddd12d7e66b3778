from functools import cache
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference_solutions.queens import count_completions, count_solutions, is_solution, solve


@cache
def solutions(n):
    return [set(enumerate(columns)) for columns in permutations(range(n)) if is_solution(columns)]


def test_known_counts():
    assert [count_solutions(n) for n in range(11)] == [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724]


@pytest.mark.parametrize("n", range(16))
def test_solves_every_size_but_two_and_three(n):
    columns = solve(n)
    assert columns is None if n in (2, 3) else len(columns) == n and is_solution(columns)


@given(st.integers(1, 7), st.data())
def test_completions_agree_with_filtering_permutations(n, data):
    squares = st.tuples(st.integers(0, n - 1), st.integers(0, n - 1))
    queens = data.draw(st.lists(squares, max_size=3, unique=True))
    assert count_completions(n, queens) == sum(set(queens) <= each for each in solutions(n))


def test_a_whole_solution_has_one_completion():
    assert [count_completions(7, list(each)) for each in solutions(7)] == [1] * 40


@pytest.mark.parametrize(
    ("n", "queens", "cause"),
    [
        (-1, [], "cannot be negative"),
        (4, [(0, -1)], "not on the 4×4 board"),
        (4, [(0, 1), (0, 1)], "cannot both stand"),
    ],
)
def test_refuses_bad_arguments(n, queens, cause):
    with pytest.raises(ValueError, match=cause):
        count_completions(n, queens)
