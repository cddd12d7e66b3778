"""Post-order lists a node when the search leaves it, but a cycle can lead back to it before then.
What stops the search from entering it again?"""

from _searches import from_each


def _leaving(neighbours, start, seen):
    order = []
    for node in neighbours[start]:
        if node not in seen:
            order += _leaving(neighbours, node, seen)
    seen.add(start)
    return order + [start]


def dfs_post_order(neighbours):
    return from_each(range(len(neighbours)), _leaving, neighbours)
