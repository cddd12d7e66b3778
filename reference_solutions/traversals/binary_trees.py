"""The six orders of a binary tree, with explicit stacks so that depth is no limit.

Reading an order backwards swaps left with right and "before" with "after", so three walks give
all six.
"""

from reprlib import repr as abridged
from typing import TypeAlias

Tree: TypeAlias = "Branch | None"
Branch: TypeAlias = tuple[Tree, int, Tree]  # Left subtree, value, right subtree.


def pre_order(tree: Tree) -> list[int]:
    """List each value, then its left subtree, then its right one: O(nodes).

    >>> pre_order(((None, 1, None), 2, (None, 3, None)))
    [2, 1, 3]
    """
    return _values_before_subtrees(tree, left_first=True)


def pre_order_rl(tree: Tree) -> list[int]:
    """List each value, then its right subtree, then its left one: O(nodes).

    >>> pre_order_rl(((None, 1, None), 2, (None, 3, None)))
    [2, 3, 1]
    """
    return _values_before_subtrees(tree, left_first=False)


def in_order(tree: Tree) -> list[int]:
    """List the left subtree, the value, then the right one, which sorts a search tree: O(nodes).

    >>> in_order(((None, 1, None), 2, (None, 3, None)))
    [1, 2, 3]
    """
    values = []
    waiting: list[tuple[int, Tree]] = []  # What follows each left subtree that is under way.
    while tree is not None or waiting:
        if tree is not None:
            tree, value, right = _checked(tree)
            waiting.append((value, right))
        else:
            value, tree = waiting.pop()
            values.append(value)
    return values


def in_order_rl(tree: Tree) -> list[int]:
    """List the right subtree, the value, then the left subtree: `in_order` backwards, O(nodes).

    >>> in_order_rl(((None, 1, None), 2, (None, 3, None)))
    [3, 2, 1]
    """
    return in_order(tree)[::-1]


def post_order(tree: Tree) -> list[int]:
    """List the left subtree, the right one, then the value: `pre_order_rl` backwards, O(nodes).

    >>> post_order(((None, 1, None), 2, (None, 3, None)))
    [1, 3, 2]
    """
    return pre_order_rl(tree)[::-1]


def post_order_rl(tree: Tree) -> list[int]:
    """List the right subtree, the left one, then the value: `pre_order` backwards, O(nodes).

    >>> post_order_rl(((None, 1, None), 2, (None, 3, None)))
    [3, 1, 2]
    """
    return pre_order(tree)[::-1]


def _values_before_subtrees(tree: Tree, *, left_first: bool) -> list[int]:
    values = []
    waiting = [tree]  # The subtree pushed last is listed first.
    while waiting:
        if (subtree := waiting.pop()) is not None:
            left, value, right = _checked(subtree)
            values.append(value)
            waiting += (right, left) if left_first else (left, right)
    return values


def _checked(branch: Branch) -> Branch:
    if not isinstance(branch, tuple) or len(branch) != 3:
        raise ValueError(f"a tree is None or (left, value, right), not {abridged(branch)}")
    return branch
