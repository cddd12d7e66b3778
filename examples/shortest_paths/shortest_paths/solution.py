from heapq import heappop, heappush

Graph = list[list[tuple[int, int]]]


def shortest_path(graph: Graph, start: int, goal: int) -> list[int] | None:
    """Return the nodes of a lightest path from start to goal, or None if there is no path."""
    came_from: dict[int, int] = {}
    frontier = [(0, start, start)]
    while frontier and goal not in came_from:
        distance, node, previous = heappop(frontier)
        if node not in came_from:
            came_from[node] = previous
            for neighbour, weight in graph[node]:
                heappush(frontier, (distance + weight, neighbour, node))
    if goal not in came_from:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
