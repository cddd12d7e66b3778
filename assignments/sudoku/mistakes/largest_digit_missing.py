"""The digits run from 1 to N, with N included. Where does your range stop?"""

import solution


def candidates(grid, cell):
    return [digit for digit in solution.candidates(grid, cell) if digit < len(grid)]


def hidden_singles(grid):
    return [single for single in solution.hidden_singles(grid) if single[2] < len(grid)]
