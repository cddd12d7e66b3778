"""A cell is (row, col), and the grid is a list of rows. Which of the two do you put first?"""

import solution
from _rules import RIGHT


def neighbours(size, cell):
    return [(col, row) for row, col in solution.neighbours(size, cell)]


def candidates(grid, cell):
    return RIGHT.candidates(grid, cell[::-1])


def hidden_singles(grid):
    return [(col, row, digit) for row, col, digit in solution.hidden_singles(grid)]
