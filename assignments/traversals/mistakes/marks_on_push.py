"""Depth-first search may reach a node by a deeper route while that node is still waiting on your
stack. At what moment does a node count as visited?"""

from _searches import from_each


def _entering(neighbours, start, seen):
    seen.add(start)
    order, stack = [], [start]
    while stack:
        order.append(current := stack.pop())
        for node in reversed(neighbours[current]):
            if node not in seen:
                seen.add(node)
                stack.append(node)
    return order


def _leaving(neighbours, start, seen):
    seen.add(start)
    order, stack = [], [(start, False)]
    while stack:
        current, finished = stack.pop()
        if finished:
            order.append(current)
            continue
        stack.append((current, True))
        for node in reversed(neighbours[current]):
            if node not in seen:
                seen.add(node)
                stack.append((node, False))
    return order


def dfs_order(neighbours):
    return from_each(range(len(neighbours)), _entering, neighbours)


def dfs_post_order(neighbours):
    return from_each(range(len(neighbours)), _leaving, neighbours)
