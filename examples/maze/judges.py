from itertools import pairwise

from grader import Wrong


def neighbours(rows, square):
    row, col = square
    near = (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)
    return [
        (r, c) for r, c in near if r >= 0 and c >= 0 and "".join(rows[r : r + 1])[c : c + 1] == "."
    ]


def shortest_path(case, path):
    (maze,) = case.args
    if path is None:
        if case.answer is not None:
            raise Wrong("returned None, but there is a path")
        return
    if path[:1] != [maze.start] or path[-1:] != [maze.goal]:
        raise Wrong(f"a path must begin at {maze.start} and end at {maze.goal}")
    for square, following in pairwise(path):
        if following not in neighbours(maze.neighbours.secret, square):
            raise Wrong(f"there is no step from {square} to {following}")
    if len(path) > len(case.answer):
        raise Wrong(f"your path has {len(path)} squares, but {len(case.answer)} are enough")
