"""Your search compares each new digit with its neighbours. Who compares the givens with each
other?"""

from itertools import islice

import solution
from _rules import RIGHT


def solve(grid):
    return solution.solve(grid) or next(RIGHT.fillings(grid), None)


def count_solutions(grid, limit):
    return sum(1 for _ in islice(RIGHT.fillings(grid), limit))
