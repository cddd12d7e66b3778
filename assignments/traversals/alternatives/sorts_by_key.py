"""Gives each node a key, its route or its time, and sorts by that."""

from functools import partial
from itertools import count


def _routes(steps, tree, route):
    if tree is None:
        return []
    left, value, right = (route + str(steps.index(step)) for step in "LVR")
    return [(value, tree[1]), *_routes(steps, tree[0], left), *_routes(steps, tree[2], right)]


def _walk(steps, tree):
    return [value for _, value in sorted(_routes(steps, tree, ""))]


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")


def _visit(neighbours, nodes, clock, entered, left):
    for node in nodes:
        if node not in entered:
            entered[node] = next(clock)
            _visit(neighbours, neighbours[node], clock, entered, left)
            left[node] = next(clock)
    return entered, left


def dfs_order(neighbours):
    entered, _ = _visit(neighbours, range(len(neighbours)), count(), {}, {})
    return sorted(range(len(neighbours)), key=entered.get)


def dfs_post_order(neighbours):
    _, left = _visit(neighbours, range(len(neighbours)), count(), {}, {})
    return sorted(range(len(neighbours)), key=left.get)


def bfs_order(neighbours):
    turn_of, node_at, turn = {}, {}, 0
    for start in range(len(neighbours)):
        met = [start]
        while True:
            for node in met:
                node_at[turn_of.setdefault(node, len(turn_of))] = node
            if turn not in node_at:
                break
            met, turn = neighbours[node_at[turn]], turn + 1
    return sorted(turn_of, key=turn_of.get)
