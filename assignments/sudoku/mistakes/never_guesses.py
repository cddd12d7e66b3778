"""Forced moves do not finish every grid. What does your code do when each empty cell still has two
candidates or more?"""

from _rules import RIGHT, cells


def solve(grid):
    if not RIGHT.is_valid(grid):
        return None
    while empty := [(row, col) for row, col in cells(len(grid)) if not grid[row][col]]:
        row, col = min(empty, key=lambda cell: len(RIGHT.candidates(grid, cell)))
        options = RIGHT.candidates(grid, (row, col))
        if len(options) != 1:
            return None
        grid[row][col] = options[0]
    return grid
