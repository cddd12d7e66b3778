"""The answer may keep only givens of the original grid. Has a search filled in the grid that you
are removing from?"""

import solution


def minimize(grid):
    return solution.minimize(solution.solve(grid))
