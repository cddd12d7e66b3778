"""A neighbour that is unvisited when you enter a node may be visited by the time its turn comes.
When do you check?"""

from _searches import from_each


def _entering(neighbours, start, seen):
    seen.add(start)
    unvisited = [node for node in neighbours[start] if node not in seen]
    return sum((_entering(neighbours, node, seen) for node in unvisited), [start])


def _leaving(neighbours, start, seen):
    seen.add(start)
    unvisited = [node for node in neighbours[start] if node not in seen]
    return sum((_leaving(neighbours, node, seen) for node in unvisited), []) + [start]


def dfs_order(neighbours):
    return from_each(range(len(neighbours)), _entering, neighbours)


def dfs_post_order(neighbours):
    return from_each(range(len(neighbours)), _leaving, neighbours)
