"""Removing a given never makes a grid unsolvable. What can it spoil, and how many solutions must
you look for to notice?"""

import solution
from _rules import cells


def minimize(grid):
    for row, col in cells(len(grid)):
        digit, grid[row][col] = grid[row][col], 0
        if digit and solution.count_solutions(grid, 1) != 1:
            grid[row][col] = digit
    return grid
