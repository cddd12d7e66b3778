"""A cell shares its row with itself, but it is not its own neighbour. Where do you leave it out?"""

import solution


def neighbours(size, cell):
    return [cell, *solution.neighbours(size, cell)]


def is_valid(grid):
    size = len(grid)
    filled = [(row, col) for row in range(size) for col in range(size) if grid[row][col]]
    return all(grid[r][c] != grid[row][col] for row, col in filled for r, c in neighbours(size, (row, col)))
