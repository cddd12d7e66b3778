"""A later search can run into nodes that an earlier one visited. Does it know about them?"""

from functools import partial

from _searches import entering, leaving, spreading


def _order(search, neighbours):
    order = []
    for start in range(len(neighbours)):
        if start not in order:
            order += search(neighbours, start, set())
    return order


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
