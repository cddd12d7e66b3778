"""The nodes that one call visited are still marked in the next. Where is your record of them
created?"""

from functools import partial

from _searches import entering


_seen = set()


def _order(search, neighbours):
    order = []
    for start in range(len(neighbours)):
        if start not in _seen:
            order += search(neighbours, start, _seen)
    return order


dfs_order = partial(_order, entering)
