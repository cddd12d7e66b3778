"""The nodes that 0 does not reach have edges too. Do you search from them, or only list them?"""

from functools import partial

from _searches import entering, leaving, spreading


def _order(search, neighbours):
    seen = set()
    order = search(neighbours, 0, seen) if neighbours else []
    return order + [node for node in range(len(neighbours)) if node not in seen]


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
