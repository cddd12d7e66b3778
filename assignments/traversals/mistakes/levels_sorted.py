"""Your nodes are at the right distances, but those at one distance come in the order in which they
were met, not by number. Does your next level keep that order?"""

from _searches import from_each


def _spreading(neighbours, start, seen):
    order, level = [], [start]
    while level:
        order += level
        seen.update(level)
        level = sorted({node for current in level for node in neighbours[current]} - seen)
    return order


def bfs_order(neighbours):
    return from_each(range(len(neighbours)), _spreading, neighbours)
