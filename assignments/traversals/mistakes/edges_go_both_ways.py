"""The graph is directed: that u lists v does not let you go from v to u. Do you add edges that are
not there?"""

from functools import partial

from _searches import entering, from_each, leaving, spreading


def _order(search, neighbours):
    nodes = range(len(neighbours))
    both_ways = [neighbours[u] + [v for v in nodes if u in neighbours[v]] for u in nodes]
    return from_each(nodes, search, both_ways)


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
