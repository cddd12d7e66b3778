"""Searches a list to learn whether a node was visited."""

from collections import deque


def dfs_order(neighbours):
    seen, order = [], []

    def visit(node):
        seen.append(node)
        order.append(node)
        for target in neighbours[node]:
            if target not in seen:
                visit(target)

    for start in range(len(neighbours)):
        if start not in seen:
            visit(start)
    return order


def bfs_order(neighbours):
    seen, order = [], []
    for start in range(len(neighbours)):
        if start in seen:
            continue
        seen.append(start)
        queue = deque([start])
        while queue:
            node = queue.popleft()
            order.append(node)
            for target in neighbours[node]:
                if target not in seen:
                    seen.append(target)
                    queue.append(target)
    return order
