"""Your knight may come back to the square it started on. When is that square marked as visited?"""

import _knight


def _paths(rows, cols, path):
    if len(path) == rows * cols:
        yield path
        return
    for square in _knight.free_moves(rows, cols, path[-1], path[1:]):
        yield from _paths(rows, cols, path + [square])


def find_tour(rows, cols, start):
    return next(_paths(rows, cols, [start]), None)


def count_tours(rows, cols, start):
    return sum(1 for _ in _paths(rows, cols, [start]))


def warnsdorff_choices(rows, cols, path):
    visited = path[1:]
    choices = _knight.free_moves(rows, cols, path[-1], visited)
    return _knight.least({s: len(_knight.free_moves(rows, cols, s, visited)) for s in choices})
