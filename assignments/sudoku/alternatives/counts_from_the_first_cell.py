"""Counts from the first empty cell, scanning the row, column and box for every digit it tries."""


def _fits(grid, row, col, digit):
    side = 2 if len(grid) == 4 else 3
    for index in range(len(grid)):
        in_box = grid[row // side * side + index // side][col // side * side + index % side]
        if digit in (grid[row][index], grid[index][col], in_box):
            return False
    return True


def _count(grid, limit):
    for row in range(len(grid)):
        for col in range(len(grid)):
            if grid[row][col] == 0:
                found = 0
                for digit in range(1, len(grid) + 1):
                    if found < limit and _fits(grid, row, col, digit):
                        grid[row][col] = digit
                        found += _count(grid, limit - found)
                        grid[row][col] = 0
                return found
    return 1


def count_solutions(grid, limit):
    for row in range(len(grid)):
        for col in range(len(grid)):
            digit, grid[row][col] = grid[row][col], 0
            if digit != 0 and not _fits(grid, row, col, digit):
                return 0
            grid[row][col] = digit
    return _count(grid, limit)
