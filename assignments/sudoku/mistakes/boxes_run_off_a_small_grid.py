"""Boxes are 3×3 only in a 9×9 grid. How does their side depend on the size?"""

from _rules import RIGHT, cells


def _is_free(grid, row, col, digit):
    """On a 4×4 grid, the last box runs off the edge."""
    if digit in grid[row] or any(line[col] == digit for line in grid):
        return False
    return all(grid[row // 3 * 3 + r][col // 3 * 3 + c] != digit for r, c in cells(3))


def _fillings(grid):
    blank = next(((row, col) for row, col in cells(len(grid)) if not grid[row][col]), None)
    if blank is None:
        yield grid
        return
    row, col = blank
    for digit in range(1, len(grid) + 1):
        if _is_free(grid, row, col, digit):
            grid[row][col] = digit
            yield from _fillings(grid)
            grid[row][col] = 0


def solve(grid):
    return next(_fillings(grid), None) if RIGHT.is_valid(grid) else None
