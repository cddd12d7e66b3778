"""Warnsdorff's rule is a good guess, not a guarantee: it can get stuck where a tour exists. What does
your code do next when that happens?"""

import _knight


def find_tour(rows, cols, start):
    path = _knight.greedy_walk(rows, cols, start)
    return path if len(path) == rows * cols else None


def large_tour(rows, cols):
    return find_tour(rows, cols, (0, 0))
