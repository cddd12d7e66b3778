"""The answer is at most the limit. Do you stop on reaching it, or on passing it?"""

import solution


def count_solutions(grid, limit):
    return solution.count_solutions(grid, limit + 1)
