"""Copies each result into that of the level above, which is quadratic on a path."""


def _visit(neighbours, nodes, seen):
    order = []
    for node in nodes:
        if node not in seen:
            seen.add(node)
            order += _visit(neighbours, neighbours[node], seen)
            order.append(node)
    return order


def dfs_post_order(neighbours):
    return _visit(neighbours, range(len(neighbours)), set())
