import pytest
from hypothesis import strategies as st

from grader import Check
from grader._authoring.build.tiny_cases import SAMPLE, SWEEP
from grader._authoring.exploring import explore


def drawn(strategy, backend, count):
    values = []
    explore(Check("any", "Any", draws=strategy, count=count), 0, values.append, backend=backend)
    return values


def distinct(values):
    return list({repr(value): value for value in values}.values())


@pytest.mark.parametrize(
    ("strategy", "first"),
    [
        (st.integers(), [0, 1, -1, 2, -2]),
        (st.integers(-1, 100), [0, 1, -1, 2, 3]),
        (st.integers(max_value=-7), [-7, -8, -9, -10, -11]),
        (st.integers(3, 4), [3, 4]),
        (st.floats(0.5, 3), [0.5, 1.5, 2.5]),
        (st.text("ab", max_size=1), ["", "a", "b"]),
        (st.binary(min_size=1, max_size=1), [b"\0", b"\1", b"\2", b"\3", b"\4"]),
        (st.lists(st.integers(0, 1)), [[], [0], [1], [0, 0], [0, 1]]),
    ],
)
def test_the_sweep_begins_with_the_simplest(strategy, first):
    assert distinct(drawn(strategy, SWEEP, 20))[:5] == first


def test_whatever_shrinking_would_try_was_swept_before():
    lists = distinct(drawn(st.lists(st.integers(0, 9)), SWEEP, 300))
    assert len(lists) >= 299
    for position, items in enumerate(lists):
        for index, item in enumerate(items):
            before, after = items[:index], items[index + 1 :]
            assert [*before, *after] in lists[:position]
            assert not item or [*before, item - 1, *after] in lists[:position]


def test_samples_are_longer_but_keep_small_numbers_and_the_strategys_rules():
    strategy = st.lists(st.integers(10, 10**6), min_size=1, unique=True)
    lists = drawn(strategy, SAMPLE, 100)
    assert lists == drawn(strategy, SAMPLE, 100)
    assert max(map(len, lists)) >= 4
    assert all(len(set(items)) == len(items) > 0 for items in lists)
    assert {item for items in lists for item in items} == {10, 11, 12, 13, 14}
