"""Searching from right to left and reversing gives post-order on a tree, but not where two routes
lead to one node. Can you record each node at the moment that the search really leaves it?"""

from _searches import from_each


def _leaving(neighbours, start, seen):
    order, stack = [], [start]
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            order.append(node)
            stack += neighbours[node]
    return order[::-1]


def dfs_post_order(neighbours):
    return from_each(range(len(neighbours)), _leaving, neighbours)
