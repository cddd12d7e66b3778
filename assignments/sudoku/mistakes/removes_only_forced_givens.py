"""A given can be spare even though its cell would have several candidates without it. What decides
whether the others lead anywhere?"""

from _rules import RIGHT, cells


def minimize(grid):
    for row, col in cells(len(grid)):
        digit, grid[row][col] = grid[row][col], 0
        if digit and len(RIGHT.candidates(grid, (row, col))) > 1:
            grid[row][col] = digit
    return grid
