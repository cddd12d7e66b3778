"""A digit that fits now can still lead nowhere. When the rest of the search fails, does your loop
get to try the next candidate?"""

from _rules import RIGHT, cells


def solve(grid):
    if not RIGHT.is_valid(grid):
        return None
    for row, col in cells(len(grid)):
        if not grid[row][col]:
            options = RIGHT.candidates(grid, (row, col))
            if not options:
                return None
            grid[row][col] = options[0]
    return grid
