"""Each branch stays within the limit, but their sum does not. How many more solutions does the
next branch need to find?"""

from _rules import RIGHT, cells


def _count(grid, limit):
    empty = [(row, col) for row, col in cells(len(grid)) if not grid[row][col]]
    if not empty:
        return 1
    row, col = empty[0]
    found = 0
    for digit in RIGHT.candidates(grid, (row, col)):
        grid[row][col] = digit
        found += _count(grid, limit)
        if found >= limit:
            break
    grid[row][col] = 0
    return found


def count_solutions(grid, limit):
    return _count(grid, limit) if RIGHT.is_valid(grid) else 0
