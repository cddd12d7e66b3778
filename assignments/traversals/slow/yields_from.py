"""Passes each node up through every generator above it, which is quadratic on a path."""


def _visit(neighbours, nodes, seen):
    for node in nodes:
        if node not in seen:
            seen.add(node)
            yield node
            yield from _visit(neighbours, neighbours[node], seen)


def dfs_order(neighbours):
    return list(_visit(neighbours, range(len(neighbours)), set()))
