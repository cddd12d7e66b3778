from math import dist

from grader import Wrong


def visits_each_city(case, order):
    if sorted(order) != list(range(len(case.args[0]))):
        raise Wrong("a tour must visit each city once")


def length(case, order):
    points = [case.args[0][city] for city in order]
    return sum(map(dist, points, points[1:] + points[:1]))
