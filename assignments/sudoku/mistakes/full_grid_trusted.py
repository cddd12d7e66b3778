"""A grid with no empty cell is not always a solution. Which of your tests comes first?"""

import solution


def solve(grid):
    return grid if all(map(all, grid)) else solution.solve(grid)


def count_solutions(grid, limit):
    return 1 if all(map(all, grid)) else solution.count_solutions(grid, limit)
