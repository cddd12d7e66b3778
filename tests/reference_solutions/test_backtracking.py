from itertools import count, islice

from reference_solutions.backtracking import count_nodes, explore


def test_explores_an_endless_tree_lazily():
    assert list(islice(explore(0, lambda node: count(node + 1)), 4)) == [0, 1, 2, 3]


def test_depth_is_no_limit():
    assert count_nodes(20_000, lambda node: [node - 1] if node else []) == 20_001


def test_none_is_a_node_like_any_other():
    assert list(explore(1, lambda node: [None, 0] if node else [])) == [1, None, 0]
