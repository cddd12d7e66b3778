from itertools import accumulate

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from grader import Ref
from grader.strategies import binary_trees, boards_with_square, graphs, rooted_trees, scripts


def smallest(strategy, condition):
    return find(strategy, condition, settings=settings(max_examples=2000))


def values_of(tree):
    return [] if tree is None else [*values_of(tree[0]), tree[1], *values_of(tree[2])]


def below(children, node):
    return [node, *(lower for child in children[node] for lower in below(children, child))]


def height(children, node):
    return 1 + max((height(children, child) for child in children[node]), default=0)


@given(binary_trees(st.sampled_from("ab"), min_nodes=2, max_nodes=6))
def test_binary_trees_keep_to_their_sizes_and_values(tree):
    assert 2 <= len(values_of(tree)) <= 6
    assert set(values_of(tree)) <= {"a", "b"}


@given(rooted_trees(min_nodes=2, max_nodes=9))
def test_rooted_trees_hold_each_node_once(tree):
    children, root = tree
    assert 2 <= len(children) <= 9
    assert sorted(below(children, root)) == list(range(len(children)))


@given(graphs(min_nodes=2, max_nodes=7, max_degree=3))
def test_graphs_name_only_their_own_nodes(graph):
    assert 2 <= len(graph) <= 7
    assert all(len(row) <= 3 and set(row) <= set(range(len(graph))) for row in graph)


@given(boards_with_square(min_side=2, max_side=5))
def test_the_square_is_on_its_board(board):
    rows, cols, (row, col) = board
    assert {rows, cols} <= {2, 3, 4, 5}
    assert row in range(rows) and col in range(cols)


@pytest.mark.parametrize(
    ("strategy", "size"),
    [
        (binary_trees(st.integers(), max_nodes=40), lambda tree: len(values_of(tree))),
        (rooted_trees(max_nodes=40), lambda tree: len(tree[0])),
        (graphs(max_nodes=40, max_degree=1), len),
    ],
)
def test_a_few_draws_include_small_and_large_sizes(strategy, size):
    sizes = []

    @settings(max_examples=50)
    @given(strategy)
    def record(drawn):
        sizes.append(size(drawn))

    record()
    assert min(sizes) <= 1
    assert max(sizes) >= 36


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "condition", "expected"),
    [
        (binary_trees(st.integers()), lambda t: True, None),
        (binary_trees(st.integers()), lambda t: 7 in values_of(t), (None, 7, None)),
        (
            binary_trees(st.integers()),
            lambda t: t and t[0] and t[0][2],
            ((None, 0, (None, 0, None)), 0, None),
        ),
        (rooted_trees(), lambda t: t[1] != 0, ([[], [0]], 1)),
        (rooted_trees(), lambda t: height(*t) == 4, ([[1], [2], [3], []], 0)),
        (rooted_trees(), lambda t: t[0][0] != sorted(t[0][0]), ([[2, 1], [], []], 0)),
        (graphs(), lambda g: True, []),
        (graphs(), lambda g: any(len(set(row)) < len(row) for row in g), [[0, 0]]),
        (graphs(), lambda g: g and g[0] != sorted(g[0]), [[1, 0], []]),
        (boards_with_square(), lambda b: b[2][1] >= b[0], (1, 2, (0, 1))),
    ],
)
def test_failures_shrink_to_the_smallest_input(strategy, condition, expected):
    assert smallest(strategy, condition) == expected


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rooted_trees(min_nodes=0), "min_nodes=0 must be at least 1"),
        (lambda: graphs(min_nodes=20), "max_nodes=12 must be at least min_nodes=20"),
        (lambda: graphs(max_degree=-1), "max_degree=-1 must be at least 0"),
        (lambda: binary_trees(st.none(), min_nodes=-1), "min_nodes=-1 must be at least 0"),
        (lambda: boards_with_square(max_side=0), "max_side=0 must be at least min_side=1"),
    ],
)
def test_impossible_sizes_are_refused_at_once(make, message):
    with pytest.raises(InvalidArgument, match=message):
        make()


def test_scripts_need_a_step():
    with pytest.raises(InvalidArgument, match="at least one step"):
        scripts()


def drawn_scripts(strategy):
    found = []
    settings(max_examples=100)(given(strategy)(lambda script: found.append(script)))()
    return found


def test_some_default_scripts_are_long_and_grow_and_shrink():
    def rises_and_falls(script):
        sizes = [*accumulate((1 if s[0] == "push" else -1 for s in script[1:]), initial=0)]
        return max(sizes) >= 30 and min(sizes[sizes.index(max(sizes)) :]) <= max(sizes) - 30

    found = drawn_scripts(scripts(("push", st.lists(st.none())), "pop", start=["__init__"]))
    long = [script for script in found if len(script) > 31]
    assert 3 <= len(long) <= 60
    assert {(len(script), script[0]) for script in long} == {(200, ("__init__",))}
    assert any(map(rises_and_falls, long))
    lists = [step[1] for step in long[0] if step[0] == "push"]
    assert len(set(map(id, lists))) == len(lists)


@pytest.mark.parametrize(
    ("strategy", "least", "most"),
    [
        (scripts("pop", max_steps=30), 1, 30),
        (scripts("pop", min_steps=40, max_steps=50), 40, 50),
        (scripts("pop", min_steps=20), 20, 200),
        (scripts("pop", ("extend", Ref("self"))), 1, 30),
    ],
)
def test_scripts_keep_to_their_lengths(strategy, least, most):
    assert all(least <= len(script) <= most for script in drawn_scripts(strategy))
