"""Even the cell with the fewest candidates can have three or more. When two guesses have failed,
does your search go on to the others?"""

from _rules import RIGHT, cells


def _fill(grid):
    options = {(r, c): RIGHT.candidates(grid, (r, c)) for r, c in cells(len(grid)) if not grid[r][c]}
    if not options:
        return True
    row, col = min(options, key=lambda cell: len(options[cell]))
    for digit in options[row, col][:2]:
        grid[row][col] = digit
        if _fill(grid):
            return True
    grid[row][col] = 0
    return False


def solve(grid):
    return grid if RIGHT.is_valid(grid) and _fill(grid) else None
