"""A cycle can lead back to the node where the search began. Is that node marked like the others?"""

from _searches import from_each


def _spreading(neighbours, start, seen):
    order, queue = [], [start]
    while queue:
        order.append(current := queue.pop(0))
        for node in neighbours[current]:
            if node not in seen:
                seen.add(node)
                queue.append(node)
    seen.add(start)
    return order


def bfs_order(neighbours):
    return from_each(range(len(neighbours)), _spreading, neighbours)
