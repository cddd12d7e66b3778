"""A graph can have no nodes at all. Do you take it for granted that there is a node 0?"""

from functools import partial

from _searches import entering, from_each, leaving, spreading


def _order(search, neighbours):
    return from_each([0, *range(len(neighbours))], search, neighbours)


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
