"""Follows a node's edges each time that it leaves the queue, which is exponential on layers."""

from collections import deque


def bfs_order(neighbours):
    seen, order = set(), []
    for start in range(len(neighbours)):
        queue = deque([] if start in seen else [start])
        while queue:
            node = queue.popleft()
            if node not in seen:
                seen.add(node)
                order.append(node)
            queue.extend(target for target in neighbours[node] if target not in seen)
    return order
