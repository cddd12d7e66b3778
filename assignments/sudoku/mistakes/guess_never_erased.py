"""When every candidate of a cell has been tried, the search goes back. What does the cell hold
then, and what will the next branch make of it?"""

from itertools import islice

from _rules import RIGHT, cells


def _fillings(grid):
    for row, col in cells(len(grid)):
        if not grid[row][col]:
            for digit in RIGHT.candidates(grid, (row, col)):
                grid[row][col] = digit
                yield from _fillings(grid)
            return
    yield grid


def solve(grid):
    return next(_fillings(grid), None) if RIGHT.is_valid(grid) else None


def count_solutions(grid, limit):
    return sum(1 for _ in islice(_fillings(grid), limit)) if RIGHT.is_valid(grid) else 0
