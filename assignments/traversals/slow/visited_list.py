"""Searches a list to learn whether a node was visited."""


def dfs_order(neighbours):
    seen, order = [], []

    def visit(node):
        seen.append(node)
        order.append(node)
        for target in neighbours[node]:
            if target not in seen:
                visit(target)

    for start in range(len(neighbours)):
        if start not in seen:
            visit(start)
    return order
