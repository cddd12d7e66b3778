from itertools import combinations, product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference_solutions import ancestors


@st.composite
def trees(draw):
    labels = draw(st.permutations(range(draw(st.integers(1, 10)))))
    children = [[] for _ in labels]
    for position in range(1, len(labels)):
        children[draw(st.sampled_from(labels[:position]))].append(labels[position])
    return children, labels[0]


def as_networkx(children):
    return nx.from_dict_of_lists(dict(enumerate(children)), create_using=nx.DiGraph)


@given(trees())
def test_marks_are_positions_in_the_orders_of_networkx(tree):
    children, root = tree
    for mark, walk in (
        (ancestors.pre_marks, nx.dfs_preorder_nodes),
        (ancestors.post_marks, nx.dfs_postorder_nodes),
    ):
        order = list(walk(as_networkx(children), root))
        assert mark(children, root) == [order.index(node) + 1 for node in range(len(children))]


@given(trees())
def test_relations_follow_their_definitions(tree):
    children, root = tree
    graph = as_networkx(children)
    under = {node: {node} | nx.descendants(graph, node) for node in graph}
    siblings = [pair for listed in children for pair in combinations(listed, 2)]
    pre, post = ancestors.pre_marks(children, root), ancestors.post_marks(children, root)
    pairs = list(product(graph, repeat=2))
    for u, v in pairs:
        assert ancestors.is_ancestor(pre, post, u, v) is (v in under[u])
        is_left = any(u in under[first] and v in under[second] for first, second in siblings)
        assert ancestors.is_left_of(pre, post, u, v) is is_left
    assert ancestors.ancestor_queries(children, root, pairs) == [v in under[u] for u, v in pairs]


@pytest.mark.parametrize("size", [20_000, pytest.param(10**6, marks=pytest.mark.proof)])
def test_depth_is_no_limit(size):
    chain = [[node + 1] for node in range(size - 1)] + [[]]
    queries = [(node, size // 2) for node in range(size)]
    assert ancestors.ancestor_queries(chain, 0, queries) == [u <= v for u, v in queries]


@pytest.mark.parametrize("mark", [ancestors.pre_marks, ancestors.post_marks])
@pytest.mark.parametrize(
    ("children", "root", "cause"),
    [
        ([], 0, "0 is not a node"),
        ([[-1], []], 0, "-1 is not a node"),
        ([[1], [0]], 0, "node 0 is reached twice"),
        ([[1], []], 1, "node 0 is not under root 1"),
    ],
)
def test_refuses_what_is_not_a_tree(mark, children, root, cause):
    with pytest.raises(ValueError, match=cause):
        mark(children, root)


@pytest.mark.parametrize("relation", [ancestors.is_ancestor, ancestors.is_left_of])
def test_refuses_questions_that_do_not_fit_the_marks(relation):
    with pytest.raises(ValueError, match="not a pair of nodes"):
        relation([1, 2], [2, 1], 0, -1)
    with pytest.raises(ValueError, match="2 pre marks but 1 post"):
        relation([1, 2], [1], 0, 0)
