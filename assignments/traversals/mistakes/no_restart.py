"""Node 0 need not lead to every node. What should happen when the first search ends, and some are
still unvisited?"""

from functools import partial

from _searches import entering, leaving, spreading


def _order(search, neighbours):
    return search(neighbours, 0, set()) if neighbours else []


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
