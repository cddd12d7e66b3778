import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference_solutions.ancestors import divisible_by_all


@given(
    st.lists(st.integers(1, 12), max_size=4),
    st.lists(st.integers() | st.integers().map(lambda number: number * 12**400)),
)
def test_agrees_with_trying_each_divisor(divisors, numbers):
    expected = [all(number % divisor == 0 for divisor in divisors) for number in numbers]
    assert divisible_by_all(divisors, numbers) == expected


@pytest.mark.parametrize("divisor", [0, -2])
def test_refuses_divisors_that_are_not_positive(divisor):
    with pytest.raises(ValueError, match=f"must be positive, but one is {divisor}"):
        divisible_by_all([3, divisor], [])
