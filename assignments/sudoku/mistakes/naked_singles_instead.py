"""You list the cells that have one candidate. A hidden single is the other way round: a digit that
has one cell. What should you be counting, within each row, column and box?"""

from _rules import RIGHT, cells


def hidden_singles(grid):
    options = {(r, c): RIGHT.candidates(grid, (r, c)) for r, c in cells(len(grid)) if not grid[r][c]}
    return [(*cell, digits[0]) for cell, digits in options.items() if len(digits) == 1]
