from itertools import combinations
from math import dist


def nearest_first(points):
    order, left = [0], set(range(1, len(points)))
    while left:
        order.append(min(left, key=lambda city: dist(points[order[-1]], points[city])))
        left.remove(order[-1])
    return order


def tour(points: list[tuple[int, int]]) -> list[int]:
    order, improved = nearest_first(points), True
    while improved:
        improved = False
        for i, j in combinations(range(len(order)), 2):
            a, b, c, d = (points[order[k % len(order)]] for k in (i, i + 1, j, j + 1))
            if dist(a, c) + dist(b, d) < dist(a, b) + dist(c, d) - 1e-9:
                order[i + 1 : j + 1], improved = order[j:i:-1], True
    return order
