"""Takes each neighbour from the front of its list, which moves all the others."""


def dfs_post_order(neighbours):
    seen, order = set(), []

    def visit(node):
        seen.add(node)
        while neighbours[node]:
            target = neighbours[node].pop(0)
            if target not in seen:
                visit(target)
        order.append(node)

    for start in range(len(neighbours)):
        if start not in seen:
            visit(start)
    return order
