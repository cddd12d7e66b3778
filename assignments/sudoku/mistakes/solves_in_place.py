"""The answer is the completed grid, or None. What does your function hand back?"""

import solution


def solve(grid):
    solved = solution.solve(grid)
    if solved:
        grid[:] = solved
    return solved is not None
