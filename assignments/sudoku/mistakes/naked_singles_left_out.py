"""A hidden single may also be its cell's only candidate. Does the definition say anything about
the cell's other candidates?"""

import solution
from _rules import RIGHT


def hidden_singles(grid):
    singles = solution.hidden_singles(grid)
    return [(r, c, digit) for r, c, digit in singles if len(RIGHT.candidates(grid, (r, c))) > 1]
