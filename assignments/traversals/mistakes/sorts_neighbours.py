"""Neighbours are tried in the order in which they are listed, not from the lowest. Does something
in your code sort them?"""

from functools import partial

from _searches import entering, from_each, leaving, spreading


def _order(search, neighbours):
    neighbours = [sorted(row) for row in neighbours]
    return from_each(range(len(neighbours)), search, neighbours)


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
