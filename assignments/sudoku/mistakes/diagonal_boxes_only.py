"""Some boxes are never looked at. How many are there, and how many does your loop visit?"""

from math import isqrt

from _rules import units


def is_valid(grid):
    size = len(grid)
    lines, boxes = units(size)[: 2 * size], units(size)[2 * size :]
    for unit in lines + boxes[:: isqrt(size) + 1]:
        digits = [grid[r][c] for r, c in unit if grid[r][c]]
        if len(set(digits)) < len(digits):
            return False
    return True
