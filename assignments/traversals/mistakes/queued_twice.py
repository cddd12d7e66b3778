"""Two edges can lead to a node before its turn comes. What keeps it from joining the queue, and the
answer, twice?"""

from _searches import from_each


def _spreading(neighbours, start, seen):
    order, queue = [], [start]
    while queue:
        order.append(current := queue.pop(0))
        seen.add(current)
        for node in neighbours[current]:
            if node not in seen:
                queue.append(node)
    return order


def bfs_order(neighbours):
    return from_each(range(len(neighbours)), _spreading, neighbours)
