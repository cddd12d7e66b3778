"""The task as an ordinary Hypothesis test. Run it in the folder that holds submission.py."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from solution import best_value
from submission import best_value as submitted

items = st.lists(st.tuples(st.integers(0, 50), st.integers(1, 20)), max_size=10)


@pytest.mark.parametrize("number", range(5))
def test_best_value(number):
    @seed(number)
    @settings(max_examples=100, deadline=None, database=None)
    @given(items, st.integers(0, 60))
    def agrees(items, capacity):
        values, weights = [v for v, _ in items], [w for _, w in items]
        assert submitted(values[:], weights[:], capacity) == best_value(values, weights, capacity)

    agrees()
