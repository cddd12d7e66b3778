"""A node with no edges of its own is still a node. Can your search start from one?"""

from functools import partial

from _searches import entering, from_each, leaving, spreading


def _order(search, neighbours):
    return from_each([node for node, row in enumerate(neighbours) if row], search, neighbours)


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
