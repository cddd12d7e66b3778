"""Two givens can each be spare while the other is there. Do you test each removal on the original
grid, or on what is left of it?"""

import solution
from _rules import cells


def minimize(grid):
    result = [row[:] for row in grid]
    for row, col in cells(len(grid)):
        digit, grid[row][col] = grid[row][col], 0
        if digit and solution.count_solutions(grid, 2) == 1:
            result[row][col] = 0
        grid[row][col] = digit
    return result
