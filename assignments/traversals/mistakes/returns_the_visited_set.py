"""A set knows which nodes you visited, but not when. Where do you record the order?"""

from functools import partial

from _searches import entering, leaving, spreading


def _order(search, neighbours):
    seen = set()
    for start in range(len(neighbours)):
        if start not in seen:
            search(neighbours, start, seen)
    return list(seen)


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
