import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference_solutions import traversals

ORDERS = {
    traversals.pre_order: "VLR",
    traversals.in_order: "LVR",
    traversals.post_order: "LRV",
    traversals.pre_order_rl: "VRL",
    traversals.in_order_rl: "RVL",
    traversals.post_order_rl: "RLV",
}
trees = st.recursive(st.none(), lambda tree: st.tuples(tree, st.integers(-9, 9), tree))


def by_definition(tree, order):
    if tree is None:
        return []
    left, value, right = tree
    parts = {"L": by_definition(left, order), "V": [value], "R": by_definition(right, order)}
    return [value for part in order for value in parts[part]]


@given(trees)
def test_the_six_orders_follow_their_recursive_definitions(tree):
    for traverse, order in ORDERS.items():
        assert traverse(tree) == by_definition(tree, order)


@pytest.mark.parametrize("size", [20_000, pytest.param(10**6, marks=pytest.mark.proof)])
def test_depth_is_no_limit(size):
    tree = None
    for value in range(size):
        tree = (tree, value, None)
    rising = list(range(size))
    for traverse, order in ORDERS.items():
        assert traverse(tree) == (rising if order.index("L") < order.index("V") else rising[::-1])


@pytest.mark.parametrize("traverse", ORDERS)
@pytest.mark.parametrize("tree", [(), 0, (None, 1), (None, 1, 2)])
def test_refuses_what_is_not_a_tree(traverse, tree):
    with pytest.raises(ValueError, match="a tree is None or"):
        traverse(tree)


def test_exercism_satellite_cases(public_data):
    def as_tuples(node):
        return (as_tuples(node["l"]), node["v"], as_tuples(node["r"])) if node else None

    cases = json.loads((public_data / "exercism-satellite.json").read_bytes())["cases"]
    cases = [case for case in cases if "error" not in case["expected"]]
    assert cases
    for case in cases:
        tree = as_tuples(case["expected"])
        assert traversals.pre_order(tree) == case["input"]["preorder"]
        assert traversals.in_order(tree) == case["input"]["inorder"]


def test_exercism_search_tree_cases(public_data):
    def insert(tree, new):
        if tree is None:
            return (None, new, None)
        left, value, right = tree
        if new <= value:
            return (insert(left, new), value, right)
        return (left, value, insert(right, new))

    cases = json.loads((public_data / "exercism-binary-search-tree.json").read_bytes())["cases"]
    assert cases
    for case in cases:
        tree, values = None, case["input"]["treeData"]
        for value in values:
            tree = insert(tree, value)
        expected = case["expected"] if case["property"] == "sortedData" else sorted(values)
        assert traversals.in_order(tree) == expected
