"""The nodes that one call visited are still marked in the next. Where is your record of them
created?"""

from functools import partial

from _searches import entering, leaving, spreading


_seen = set()


def _order(search, neighbours):
    order = []
    for start in range(len(neighbours)):
        if start not in _seen:
            order += search(neighbours, start, _seen)
    return order


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
