"""Ordinary pytest or unittest files. Each test is a check."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from NAME_OF_MODULE import EmptyStack, Stack, is_balanced


@pytest.fixture
def stack():
    return Stack()


def test_an_empty_stack_cannot_pop(stack):
    with pytest.raises(EmptyStack):
        stack.pop()


@given(st.lists(st.integers()))
def test_pops_the_newest_first(items):
    stack = Stack()
    for item in items:
        stack.push(item)
    assert len(stack) == len(items)
    assert [stack.pop() for _ in items] == items[::-1]


@pytest.mark.parametrize("text", ["", "([])", "f(a[0]) + (b)"])
def test_accepts_balanced_text(text):
    assert is_balanced(text) is True


@pytest.mark.parametrize("text", ["(", ")(", "(]", "([)]"])
def test_refuses_unbalanced_text(text):
    assert is_balanced(text) is False


def test_deep_nesting():
    assert is_balanced("([" * 500 + "])" * 500) is True
    assert is_balanced("([" * 500 + ")]" * 500) is False
