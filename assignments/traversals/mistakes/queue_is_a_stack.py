"""Breadth-first search takes the node that has waited longest. From which end of your queue do
nodes leave?"""

from _searches import from_each


def _spreading(neighbours, start, seen):
    seen.add(start)
    order, queue = [], [start]
    while queue:
        order.append(current := queue.pop())
        for node in neighbours[current]:
            if node not in seen:
                seen.add(node)
                queue.append(node)
    return order


def bfs_order(neighbours):
    return from_each(range(len(neighbours)), _spreading, neighbours)
