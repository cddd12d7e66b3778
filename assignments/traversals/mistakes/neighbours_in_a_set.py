"""Neighbours are tried in the order in which they are listed, and a set forgets that order. Do
repeated edges need removing at all?"""

from functools import partial

from _searches import entering, from_each, leaving, spreading


def _order(search, neighbours):
    neighbours = [set(row) for row in neighbours]
    return from_each(range(len(neighbours)), search, neighbours)


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
