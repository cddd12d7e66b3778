"""When an edge is listed twice, it is the first listing that decides its turn. Which one does your
code keep?"""

from functools import partial

from _searches import entering, from_each, leaving, spreading


def _order(search, neighbours):
    neighbours = [list(dict.fromkeys(row[::-1]))[::-1] for row in neighbours]
    return from_each(range(len(neighbours)), search, neighbours)


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
