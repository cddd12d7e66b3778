"""Counts from the first empty cell, and validates the whole grid after every digit it tries."""

from solution import is_valid as _is_valid


def count_solutions(grid, limit):
    if not _is_valid(grid):
        return 0
    for row in range(len(grid)):
        for col in range(len(grid)):
            if grid[row][col] == 0:
                found = 0
                for digit in range(1, len(grid) + 1):
                    if found < limit:
                        grid[row][col] = digit
                        found += count_solutions(grid, limit - found)
                grid[row][col] = 0
                return found
    return 1
