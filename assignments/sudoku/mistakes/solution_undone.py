"""Your search finds a solution, and then empties its cells again on the way back. Should it go on
after it has succeeded, and is what you saved a copy?"""

from itertools import islice

from _rules import RIGHT


def solve(grid):
    givens = [row[:] for row in grid]
    found = list(islice(RIGHT.fillings(grid), 1)) if RIGHT.is_valid(grid) else []
    for row, digits in zip(grid, givens):
        row[:] = digits
    return found[0] if found else None
