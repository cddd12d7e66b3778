"""An edge leads one way only. Does your search ever follow one backwards?"""

import solution


def shortest_path(graph, start, goal):
    both_ways = [list(row) for row in graph]
    for node, row in enumerate(graph):
        for neighbour, weight in row:
            both_ways[neighbour].append((node, weight))
    return solution.shortest_path(both_ways, start, goal)
