"""Right: it searches backwards from the goal, so it breaks ties another way."""

import solution


def shortest_path(graph, start, goal):
    backwards = [[] for _ in graph]
    for node, row in enumerate(graph):
        for neighbour, weight in row:
            backwards[neighbour].append((node, weight))
    path = solution.shortest_path(backwards, goal, start)
    return path and tuple(reversed(path))
