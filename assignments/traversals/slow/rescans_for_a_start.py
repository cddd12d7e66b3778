"""Looks for the lowest unvisited node from 0 each time, which is quadratic on isolated nodes."""

from collections import deque


def dfs_post_order(neighbours):
    seen, order = [False] * len(neighbours), []

    def visit(node):
        seen[node] = True
        for target in neighbours[node]:
            if not seen[target]:
                visit(target)
        order.append(node)

    while len(order) < len(neighbours):
        visit(seen.index(False))
    return order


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
