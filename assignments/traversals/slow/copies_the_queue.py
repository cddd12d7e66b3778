"""Takes a node off the queue by copying all the others."""


def bfs_order(neighbours):
    seen, order = set(), []
    for start in range(len(neighbours)):
        if start in seen:
            continue
        seen.add(start)
        queue = [start]
        while queue:
            node, *queue = queue
            order.append(node)
            for target in neighbours[node]:
                if target not in seen:
                    seen.add(target)
                    queue.append(target)
    return order
