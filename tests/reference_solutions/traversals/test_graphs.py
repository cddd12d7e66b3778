import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference_solutions import traversals

SEARCHES = [
    traversals.dfs_order,
    traversals.dfs_post_order,
    traversals.dfs_order_recursive,
    traversals.dfs_post_order_recursive,
    traversals.bfs_order,
]
graphs = st.lists(st.lists(st.integers(0, 99), max_size=4), max_size=12).map(
    lambda lists: [[node % len(lists) for node in listed] for listed in lists]
)


def as_networkx(neighbours):
    return nx.from_dict_of_lists(dict(enumerate(neighbours)), create_using=nx.DiGraph)


@given(graphs)
def test_depth_first_searches_agree_with_networkx(neighbours):
    entered = list(nx.dfs_preorder_nodes(as_networkx(neighbours)))
    left = list(nx.dfs_postorder_nodes(as_networkx(neighbours)))
    assert traversals.dfs_order(neighbours) == entered
    assert traversals.dfs_order_recursive(neighbours) == entered
    assert traversals.dfs_post_order(neighbours) == left
    assert traversals.dfs_post_order_recursive(neighbours) == left


@given(graphs)
def test_breadth_first_search_agrees_with_networkx(neighbours):
    remaining, order = as_networkx(neighbours), []
    while remaining:
        start = min(remaining)
        order += [start, *(node for _, node in nx.bfs_edges(remaining, start))]
        remaining.remove_nodes_from(order)
    assert traversals.bfs_order(neighbours) == order


@pytest.mark.parametrize("size", [20_000, pytest.param(10**6, marks=pytest.mark.proof)])
def test_neither_depth_nor_degree_is_a_limit(size):
    nodes = list(range(size))
    cycle = [[(node + 1) % size] for node in nodes]
    star = [nodes] + [[] for _ in nodes[1:]]
    for graph in cycle, star:
        assert traversals.dfs_order(graph) == traversals.bfs_order(graph) == nodes
    assert traversals.dfs_post_order(cycle) == nodes[::-1]
    assert traversals.dfs_post_order(star) == [*nodes[1:], 0]


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("stranger", [-1, 2])
def test_refuses_an_edge_to_no_node(search, stranger):
    with pytest.raises(ValueError, match=f"node 1 lists {stranger}"):
        search([[], [stranger]])
