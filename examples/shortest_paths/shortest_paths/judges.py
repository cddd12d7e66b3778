from itertools import pairwise

from grader import Wrong


def lightest_path(case, path):
    graph, start, goal = case.args
    if path is None:
        if case.answer is not None:
            raise Wrong(f"returned None, but there is a path from {start} to {goal}")
        return
    if path[:1] != [start] or path[-1:] != [goal]:
        raise Wrong(f"a path must begin at {start} and end at {goal}")
    if (yours := weight_of(graph, path)) > (best := weight_of(graph, case.answer)):
        raise Wrong(f"your path weighs {yours}, but {best} is possible")


def weight_of(graph, path):
    total = 0
    for node, following in pairwise(path):
        weights = [weight for neighbour, weight in graph[node] if neighbour == following]
        if not weights:
            raise Wrong(f"there is no edge from {node} to {following}")
        total += min(weights)
    return total
