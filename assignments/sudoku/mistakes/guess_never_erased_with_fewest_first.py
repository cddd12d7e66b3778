"""When every candidate of a cell has been tried, the search goes back. What does the cell hold
then, and what will the next branch make of it?"""

from _rules import RIGHT, cells


def _fill(grid):
    empty = [(row, col) for row, col in cells(len(grid)) if not grid[row][col]]
    if not empty:
        return True
    row, col = min(empty, key=lambda cell: len(RIGHT.candidates(grid, cell)))
    for digit in RIGHT.candidates(grid, (row, col)):
        grid[row][col] = digit
        if _fill(grid):
            return True
    return False


def solve(grid):
    return grid if RIGHT.is_valid(grid) and _fill(grid) else None
