"""Your first search is right, but the next one starts in the wrong place. Which of the unvisited
nodes should it be?"""

from functools import partial

from _searches import entering, from_each, leaving, spreading


def _order(search, neighbours):
    nodes = list(range(len(neighbours)))
    return from_each(nodes[:1] + nodes[::-1], search, neighbours)


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
