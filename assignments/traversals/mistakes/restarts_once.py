"""A graph can be in more than two pieces. After your second search, can any node still be
unvisited?"""

from functools import partial

from _searches import entering, leaving, spreading


def _order(search, neighbours):
    seen, order = set(), []
    for _ in range(2):
        if unvisited := [node for node in range(len(neighbours)) if node not in seen]:
            order += search(neighbours, unvisited[0], seen)
    return order


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
