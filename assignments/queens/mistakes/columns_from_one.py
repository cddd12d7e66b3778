"""Your queens are at peace, but one is off the board. What number does the first column have?"""

import solution


def solve(n):
    columns = solution.solve(n)
    return columns and [col + 1 for col in columns]
