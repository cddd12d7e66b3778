"""Printing a grid shows it to you, but gives nothing to the caller. What does your function
return?"""

import solution


def solve(grid):
    print(solution.solve(grid))
