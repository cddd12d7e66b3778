"""Hypothesis strategies for the inputs that many assignments share.

They draw plain data, spread their sizes over the whole range asked for, and shrink to the
smallest input with the smallest numbers. A draw costs time in proportion to its size, so leave
inputs with hundreds of nodes to a check's `generate`.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

__all__ = ["binary_trees", "boards_with_square", "graphs", "rooted_trees", "scripts"]

_Item = TypeVar("_Item")
_BinaryTree = tuple["_BinaryTree", Any, "_BinaryTree"] | None


def binary_trees(
    values: st.SearchStrategy[Any], *, min_nodes: int = 0, max_nodes: int = 12
) -> st.SearchStrategy[_BinaryTree]:
    """Trees of any shape, each `None` or `(left, value, right)`."""
    _check_range("nodes", min_nodes, max_nodes, least=0)
    nodes = st.tuples(st.integers(0, max_nodes), values)
    return _lists(nodes, min_nodes, max_nodes).map(_binary_tree)


def rooted_trees(
    *, min_nodes: int = 1, max_nodes: int = 12
) -> st.SearchStrategy[tuple[list[list[int]], int]]:
    """Pairs `(children, root)` of any shape. Any node may be the root, and no list is sorted."""
    _check_range("nodes", min_nodes, max_nodes, least=1)
    nodes = st.tuples(st.integers(1, max_nodes), st.integers(0, max_nodes))
    return _lists(nodes, min_nodes, max_nodes).map(_rooted_tree)


def graphs(
    *, min_nodes: int = 0, max_nodes: int = 12, max_degree: int = 4
) -> st.SearchStrategy[list[list[int]]]:
    """Directed graphs as lists of neighbours, in any order, with at most `max_degree` each.

    They have cycles, self-loops, repeated edges and nodes that nothing leads to.
    """
    _check_range("nodes", min_nodes, max_nodes, least=0)
    if max_degree < 0:
        raise InvalidArgument(f"max_degree={max_degree} must be at least 0")
    targets = st.lists(st.integers(0, max(max_nodes - 1, 0)), max_size=max_degree)
    return _lists(targets, min_nodes, max_nodes).map(
        lambda rows: [[target % len(rows) for target in row] for row in rows]
    )


def boards_with_square(
    *, min_side: int = 1, max_side: int = 8
) -> st.SearchStrategy[tuple[int, int, tuple[int, int]]]:
    """Triples `(rows, cols, (row, col))`: a board, and one of its squares."""
    _check_range("side", min_side, max_side, least=1)
    sides, places = st.integers(min_side, max_side), st.integers(0, max_side - 1)
    return st.builds(
        lambda rows, cols, row, col: (rows, cols, (row % rows, col % cols)),
        rows=sides,
        cols=sides,
        row=places,
        col=places,
    )


def scripts(
    *steps: Sequence[Any],
    start: Sequence[Sequence[Any]] = (),
    min_steps: int = 1,
    max_steps: int = 30,
) -> st.SearchStrategy[list[tuple[Any, ...]]]:
    """Scripts for a `Class`: the steps of `start`, then any of `steps`, in any order.

    A step is `(method, *args)`, and an argument may be a strategy. One that is listed twice comes
    twice as often.
    """
    _check_range("steps", min_steps, max_steps, least=0)
    if not steps:
        raise InvalidArgument('give scripts at least one step, such as ("push", st.integers())')

    def drawn(step: Sequence[Any]) -> st.SearchStrategy[tuple[Any, ...]]:
        parts = [step] if isinstance(step, str) else step
        return st.tuples(*(p if isinstance(p, st.SearchStrategy) else st.just(p) for p in parts))

    rest = _lists(st.one_of([drawn(step) for step in steps]), min_steps, max_steps)
    return st.builds(lambda first, more: [*first, *more], st.tuples(*map(drawn, start)), rest)


def _check_range(name: str, low: int, high: int, *, least: int) -> None:
    if low < least:
        raise InvalidArgument(f"min_{name}={low} must be at least {least}")
    if high < low:
        raise InvalidArgument(f"max_{name}={high} must be at least min_{name}={low}")


def _lists(items: st.SearchStrategy[_Item], low: int, high: int) -> st.SearchStrategy[list[_Item]]:
    """Lists of every length: `st.lists` alone stays near the shortest.

    Only a lower bound is drawn first, so that shrinking can still delete any item.
    """
    return st.integers(low, high).flatmap(lambda n: st.lists(items, min_size=n, max_size=high))


def _binary_tree(nodes: Sequence[tuple[int, Any]]) -> _BinaryTree:
    """Build from `(level, value)` in in-order, so that deleting a leaf moves no other node."""
    if not nodes:
        return None
    top = min(range(len(nodes)), key=lambda index: nodes[index][0])
    return _binary_tree(nodes[:top]), nodes[top][1], _binary_tree(nodes[top + 1 :])


def _rooted_tree(nodes: Sequence[tuple[int, int]]) -> tuple[list[list[int]], int]:
    """Build from `(greatest depth, rank of the label)` in pre-order."""
    by_rank = sorted(range(len(nodes)), key=lambda index: nodes[index][1])
    label = {index: rank for rank, index in enumerate(by_rank)}
    children: list[list[int]] = [[] for _ in nodes]
    path = [label[0]]
    for index, (depth, _) in enumerate(nodes[1:], start=1):
        del path[depth:]
        children[path[-1]].append(label[index])
        path.append(label[index])
    return children, label[0]
