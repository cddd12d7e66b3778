"""Adds each node at the front of a list, which moves all the others."""


def bfs_order(neighbours):
    seen, order = set(), []
    for start in range(len(neighbours)):
        if start in seen:
            continue
        seen.add(start)
        queue = [start]
        while queue:
            node = queue.pop()
            order.append(node)
            for target in neighbours[node]:
                if target not in seen:
                    seen.add(target)
                    queue.insert(0, target)
    return order
