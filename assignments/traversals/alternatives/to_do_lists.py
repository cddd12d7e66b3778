"""A stack of things still to do in place of recursion, and breadth-first search level by level."""

from functools import partial


def _walk(steps, tree):
    values, to_do = [], [tree]
    while to_do:
        item = to_do.pop()
        if isinstance(item, tuple):
            to_do += [item["LVR".index(step)] for step in reversed(steps)]
        elif item is not None:
            values.append(item)
    return tuple(values)


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")


def _events(neighbours):
    seen, events = set(), []
    to_do = [("enter", node) for node in reversed(range(len(neighbours)))]
    while to_do:
        action, node = event = to_do.pop()
        if action == "leave":
            events.append(event)
        elif node not in seen:
            seen.add(node)
            events.append(event)
            to_do.append(("leave", node))
            to_do += [("enter", target) for target in reversed(neighbours[node])]
    return events


def dfs_order(neighbours):
    return tuple(node for action, node in _events(neighbours) if action == "enter")


def dfs_post_order(neighbours):
    return tuple(node for action, node in _events(neighbours) if action == "leave")


def bfs_order(neighbours):
    order = {}
    for start in range(len(neighbours)):
        level = [start]
        while level := [node for node in dict.fromkeys(level) if node not in order]:
            order.update(dict.fromkeys(level))
            level = [target for node in level for target in neighbours[node]]
    return tuple(order)
