"""Backtracking on the first empty cell, as fast as bit masks can make it."""

from math import isqrt

from solution import is_valid as _is_valid


def _count(grid, limit):
    """Leaves the last solution in the grid if it reaches the limit."""
    size, side = len(grid), isqrt(len(grid))
    rows, cols, boxes = ([(1 << size) - 1] * size for _ in range(3))
    blanks = []
    for row in range(size):
        for col in range(size):
            box = row // side * side + col // side
            if grid[row][col]:
                bit = 1 << grid[row][col] - 1
                rows[row] ^= bit
                cols[col] ^= bit
                boxes[box] ^= bit
            else:
                blanks.append((row, col, box))
    found = 0

    def search(index):
        nonlocal found
        if index == len(blanks):
            found += 1
            return found == limit
        row, col, box = blanks[index]
        options = rows[row] & cols[col] & boxes[box]
        while options:
            bit = options & -options
            options ^= bit
            rows[row] ^= bit
            cols[col] ^= bit
            boxes[box] ^= bit
            if search(index + 1):
                grid[row][col] = bit.bit_length()
                return True
            rows[row] ^= bit
            cols[col] ^= bit
            boxes[box] ^= bit
        return False

    search(0)
    return found


def solve(grid):
    return grid if _is_valid(grid) and _count(grid, 1) else None


def minimize(grid):
    for row in range(len(grid)):
        for col in range(len(grid)):
            digit, grid[row][col] = grid[row][col], 0
            if digit and _count([line[:] for line in grid], 2) > 1:
                grid[row][col] = digit
    return grid
