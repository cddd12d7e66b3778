"""Your path has the fewest edges. Can a path with more edges weigh less?"""


def shortest_path(graph, start, goal):
    paths = {start: [start]}
    queue = [start]
    for node in queue:
        for neighbour, _ in graph[node]:
            if neighbour not in paths:
                paths[neighbour] = paths[node] + [neighbour]
                queue.append(neighbour)
    return paths.get(goal)
