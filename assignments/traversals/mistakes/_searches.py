"""Right searches from one start, for the mistakes that lie elsewhere."""


def entering(neighbours, start, seen):
    seen.add(start)
    order = [start]
    for node in neighbours[start]:
        if node not in seen:
            order += entering(neighbours, node, seen)
    return order


def leaving(neighbours, start, seen):
    seen.add(start)
    order = []
    for node in neighbours[start]:
        if node not in seen:
            order += leaving(neighbours, node, seen)
    return order + [start]


def spreading(neighbours, start, seen):
    seen.add(start)
    order = [start]
    for current in order:
        for node in neighbours[current]:
            if node not in seen:
                seen.add(node)
                order.append(node)
    return order


def from_each(starts, search, neighbours):
    seen, order = set(), []
    for start in starts:
        if start not in seen:
            order += search(neighbours, start, seen)
    return order
