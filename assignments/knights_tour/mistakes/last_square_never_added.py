"""Your search reaches the last square, but your path stops one short. Do you test for the end before
adding a square, or after?"""

import solution


def find_tour(rows, cols, start):
    tour = solution.find_tour(rows, cols, start)
    return tour and tour[:-1]


def large_tour(rows, cols):
    return solution.large_tour(rows, cols)[:-1]
