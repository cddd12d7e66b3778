"""Your search goes by the estimate alone. Do the steps that were already taken count?"""

from heapq import heappop, heappush


def a_star(maze):
    frontier, expanded = [(0, [maze.start])], set()
    while frontier:
        _, path = heappop(frontier)
        if path[-1] == maze.goal:
            return path
        if path[-1] not in expanded:
            expanded.add(path[-1])
            for near in maze.neighbours(path[-1]):
                heappush(frontier, (maze.estimate(near), path + [near]))
