"""Hypothesis strategies for the inputs that many assignments share.

They draw plain data, spread their sizes over the whole range asked for, and shrink to the
smallest input with the smallest numbers. A draw costs time in proportion to its size, so leave
inputs with hundreds of nodes to a check's `generate`.
"""

from collections.abc import Sequence
from copy import deepcopy
from random import Random
from typing import Any, TypeVar

from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from grader._model.values.objects import Ref

__all__ = ["binary_trees", "boards_with_square", "graphs", "rooted_trees", "scripts"]

_Item = TypeVar("_Item")
_BinaryTree = tuple["_BinaryTree", Any, "_BinaryTree"] | None

_SHORT_STEPS = 30
_LONG_STEPS = 200  # An invariant is looked at after every step only up to here.
_ONE_IN = 4  # One script in this many is long.
_POOL, _ALL_POOLS = 48, 96  # The values that a long script draws from one strategy, and from all.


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
    max_steps: int | None = None,
) -> st.SearchStrategy[list[tuple[Any, ...]]]:
    """Scripts for a `Class`: the steps of `start`, then any of `steps`, in any order.

    A step is `(method, *args)`, and an argument may be a strategy. One that is listed twice comes
    twice as often.

    Without `max_steps`, most have up to 30 steps, and some up to 200. Those go in phases that each
    favour one step, so that an object grows and shrinks. They reuse the values of a strategy, so
    give "insert" and "remove" the same one.
    """
    most = _SHORT_STEPS if max_steps is None else max_steps
    _check_range("steps", min_steps, most, least=0)
    if not steps:
        raise InvalidArgument('give scripts at least one step, such as ("push", st.integers())')
    steps, start = tuple(map(_step, steps)), tuple(map(_step, start))

    def drawn(step: Sequence[Any]) -> st.SearchStrategy[tuple[Any, ...]]:
        return st.tuples(*(p if isinstance(p, st.SearchStrategy) else st.just(p) for p in step))

    short = rest = _lists(st.one_of([drawn(step) for step in steps]), min_steps, most)
    # A step that takes another object may double this one, which no long script would survive.
    if max_steps is None and not any(type(part) is Ref for step in steps for part in step):
        long = _long_scripts(steps, max(most, _LONG_STEPS - len(start)))
        rest = st.integers(1, _ONE_IN).flatmap(lambda n: long if n == _ONE_IN else short)
    return st.builds(lambda first, more: [*first, *more], st.tuples(*map(drawn, start)), rest)


def _step(step: Sequence[Any]) -> Sequence[Any]:
    return [step] if isinstance(step, str) else step


def _long_scripts(
    steps: Sequence[Sequence[Any]], length: int
) -> st.SearchStrategy[list[tuple[Any, ...]]]:
    """Hypothesis is slow, so it draws only a pool of each argument's values, and a seed."""
    sources = {id(p): p for step in steps for p in step if isinstance(p, st.SearchStrategy)}
    size = min(_POOL, _ALL_POOLS // (len(sources) or 1) + 1)
    pools = st.tuples(*(st.tuples(*[source] * size) for source in sources.values()))

    def script(seed: bytes, drawn: Sequence[Sequence[Any]]) -> list[tuple[Any, ...]]:
        # Hypothesis often repeats a draw with one value changed, which should give a new script.
        plain = [value for pool in drawn for value in pool if type(value) in (int, str)]
        dice, pool_of = Random(ascii((seed, plain))), dict(zip(sources, drawn, strict=True))
        return [
            # Copied, or two steps could be given one object.
            tuple(deepcopy(dice.choice(pool_of[id(p)])) if id(p) in pool_of else p for p in step)
            for step in _in_phases(steps, length, dice)
        ]

    return st.builds(script, st.binary(min_size=8, max_size=8), pools)


def _in_phases(steps: Sequence[_Item], length: int, dice: Random) -> list[_Item]:
    """Each phase favours another step than the last did, and leaves some out."""
    chosen: list[_Item] = []
    # Which step fills an object is not known, but it is mostly listed first.
    favoured = steps[0] if dice.random() < 0.5 else dice.choice(steps)
    while len(chosen) < length:
        others = [step for step in steps if dice.random() < 0.5]
        mix = others + [favoured] * (dice.choice((1, 4)) * len(others) or 1)
        chosen += dice.choices(mix, k=dice.randint(length // 10, length // 3))
        favoured = dice.choice([step for step in steps if step is not favoured] or steps)
    return chosen[:length]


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
