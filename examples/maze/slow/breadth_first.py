"""Right, but it uses no estimate, so it expands squares in every direction."""


def a_star(maze):
    paths = {maze.start: [maze.start]}
    for square in (queue := [maze.start]):
        if square == maze.goal:
            return paths[square]
        for near in maze.neighbours(square):
            if near not in paths:
                paths[near] = paths[square] + [near]
                queue.append(near)
