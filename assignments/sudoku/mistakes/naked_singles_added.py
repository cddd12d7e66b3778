"""A cell with one candidate is not always a hidden single. Can other cells of its row, of its
column and of its box all take that digit too?"""

import solution
from _rules import RIGHT, cells


def hidden_singles(grid):
    options = {(r, c): RIGHT.candidates(grid, (r, c)) for r, c in cells(len(grid)) if not grid[r][c]}
    naked = {(*cell, digits[0]) for cell, digits in options.items() if len(digits) == 1}
    return naked.union(solution.hidden_singles(grid))
