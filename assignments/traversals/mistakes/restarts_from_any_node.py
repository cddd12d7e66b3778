"""Each new search starts from the lowest unvisited node. A set keeps no order, even where small
examples make it seem to: how do you pick the next start?"""

from functools import partial

from _searches import entering, leaving, spreading


def _order(search, neighbours):
    seen, order = set(), []
    while unvisited := set(range(len(neighbours))) - seen:
        order += search(neighbours, unvisited.pop(), seen)
    return order


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
