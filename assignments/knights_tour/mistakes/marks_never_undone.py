"""When your search backs out of a square, another path may need it. Is it free again?"""

import _knight


def _paths(rows, cols, path, visited):
    visited.add(path[-1])
    if len(path) == rows * cols:
        yield path
    for square in _knight.free_moves(rows, cols, path[-1]):
        if square not in visited:
            yield from _paths(rows, cols, path + [square], visited)


def find_tour(rows, cols, start):
    return next(_paths(rows, cols, [start], set()), None)


def count_tours(rows, cols, start):
    return sum(1 for _ in _paths(rows, cols, [start], set()))
