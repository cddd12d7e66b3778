"""Looks for the lowest unvisited node from 0 each time, which is quadratic on isolated nodes."""

from collections import deque


def _depth_first(neighbours):
    seen, entered, left = [False] * len(neighbours), [], []

    def visit(node):
        seen[node] = True
        entered.append(node)
        for target in neighbours[node]:
            if not seen[target]:
                visit(target)
        left.append(node)

    while len(entered) < len(neighbours):
        visit(seen.index(False))
    return entered, left


def dfs_order(neighbours):
    return _depth_first(neighbours)[0]


def dfs_post_order(neighbours):
    return _depth_first(neighbours)[1]


def bfs_order(neighbours):
    seen, order = [False] * len(neighbours), []
    while len(order) < len(neighbours):
        queue = deque([seen.index(False)])
        while queue:
            if not seen[node := queue.popleft()]:
                seen[node] = True
                order.append(node)
                queue += neighbours[node]
    return order
