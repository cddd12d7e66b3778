"""Right, but it scans every node to find the nearest."""


def shortest_path(graph, start, goal):
    distance = [float("inf")] * len(graph)
    distance[start] = 0
    came_from = {start: None}
    waiting = set(range(len(graph)))
    while waiting:
        node = min(waiting, key=lambda each: distance[each])
        waiting.remove(node)
        for neighbour, weight in graph[node]:
            if distance[node] + weight < distance[neighbour]:
                distance[neighbour] = distance[node] + weight
                came_from[neighbour] = node
    if goal not in came_from:
        return None
    path = [goal]
    while came_from[path[-1]] is not None:
        path.append(came_from[path[-1]])
    return reversed(path)
