"""A 4×4 grid has the digits 1 to 4 only. Where do your digits come from?"""

import solution


def candidates(grid, cell):
    return [*solution.candidates(grid, cell), *range(len(grid) + 1, 10)]
