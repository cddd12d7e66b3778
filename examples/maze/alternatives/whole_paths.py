"""Right: the frontier holds whole paths, and the longest wins a tie."""

from heapq import heappop, heappush


def a_star(maze):
    frontier, expanded = [(0, 0, [maze.start])], set()
    while frontier:
        *_, path = heappop(frontier)
        if path[-1] == maze.goal:
            return path
        if path[-1] not in expanded:
            expanded.add(path[-1])
            for near in maze.neighbours(path[-1]):
                heappush(frontier, (len(path) + maze.estimate(near), -len(path), path + [near]))
