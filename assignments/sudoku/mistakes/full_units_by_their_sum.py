"""Different digits can add up to the same total. Does the right sum prove that nothing repeats?"""

from _rules import units


def is_valid(grid):
    for unit in units(len(grid)):
        digits = [grid[r][c] for r, c in unit if grid[r][c]]
        if len(digits) == len(grid):
            if sum(digits) != sum(range(len(grid) + 1)):
                return False
        elif len(set(digits)) < len(digits):
            return False
    return True
