"""One given that must stay says nothing about the others. Does every given get its turn?"""

import solution
from _rules import cells


def minimize(grid):
    for row, col in cells(len(grid)):
        digit, grid[row][col] = grid[row][col], 0
        if digit and solution.count_solutions(grid, 2) > 1:
            grid[row][col] = digit
            break
    return grid
