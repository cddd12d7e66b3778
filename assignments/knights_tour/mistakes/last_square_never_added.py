"""Your search reaches the last square, but your path stops one short. Do you test for the end before
adding a square, or after?"""

import _knight


def find_tour(rows, cols, start):
    tour = _knight.find_tour(rows, cols, start)
    return tour and tour[:-1]


def large_tour(rows, cols):
    return _knight.greedy_walk(rows, cols, (0, 0))[:-1]
