from heapq import heappop, heappush

from given import Maze


def a_star(maze: Maze) -> list[tuple[int, int]] | None:
    """Return the squares of a shortest path from start to goal, or None if there is no path."""
    came_from = {}
    frontier = [(0, 0, maze.start, None)]
    while frontier:
        _, steps, square, previous = heappop(frontier)
        if square not in came_from:
            came_from[square] = previous
            if square == maze.goal:
                path = [square]
                while path[-1] != maze.start:
                    path.append(came_from[path[-1]])
                return path[::-1]
            for near in maze.neighbours(square):
                heappush(frontier, (steps + 1 + maze.estimate(near), steps + 1, near, square))
    return None
