"""A valid grid only has no repeats. It may well be impossible to finish. Are you asking for more
than that?"""

from _rules import RIGHT, cells


def is_valid(grid):
    empty = [(row, col) for row, col in cells(len(grid)) if not grid[row][col]]
    return RIGHT.is_valid(grid) and all(RIGHT.candidates(grid, cell) for cell in empty)
