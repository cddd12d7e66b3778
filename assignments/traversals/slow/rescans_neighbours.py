"""Reads a node's neighbours from the beginning each time that it returns to the node."""


def dfs_order(neighbours):
    seen, order = set(), []
    for start in range(len(neighbours)):
        if start in seen:
            continue
        seen.add(start)
        order.append(start)
        path = [start]
        while path:
            node = next((node for node in neighbours[path[-1]] if node not in seen), None)
            if node is None:
                path.pop()
            else:
                seen.add(node)
                order.append(node)
                path.append(node)
    return order
