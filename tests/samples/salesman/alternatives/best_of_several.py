from math import dist
import solution


def tour(points):
    def from_city(k):
        return [(city + k) % len(points) for city in solution.tour(points[k:] + points[:k])]

    def length(order):
        return sum(dist(points[a], points[b]) for a, b in zip(order, order[1:] + order[:1]))

    return min(map(from_city, range(1, 4) if len(points) > 9 else [0]), key=length)
