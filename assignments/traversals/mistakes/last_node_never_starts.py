"""Any node may need a search of its own, even the highest. Where does your loop over the starts
end?"""

from functools import partial

from _searches import entering, from_each, leaving, spreading


def _order(search, neighbours):
    return from_each(range(len(neighbours) - 1 or 1), search, neighbours)


dfs_order = partial(_order, entering)
dfs_post_order = partial(_order, leaving)
bfs_order = partial(_order, spreading)
