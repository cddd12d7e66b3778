"""A 0 is an empty cell, not a digit. May a row hold two of them?"""

from _rules import units


def is_valid(grid):
    return all(len({grid[r][c] for r, c in unit}) == len(grid) for unit in units(len(grid)))
