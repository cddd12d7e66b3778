"""Yato and Seta's reduction of Latin square completion to Sudoku, which makes Sudoku NP-hard.

A partial Latin square of order n is written like a grid: n rows of symbols 1 to n, or 0.
"""

from .grid import EMPTY, Grid, box_shape, require_grid, require_square


def latin_to_sudoku(square: Grid) -> Grid:
    """Build a puzzle of size n² whose solutions match the square's completions one to one. O(n⁴).

    Start from a full grid in which the first column of each top box holds the digits 1, n + 1,
    2n + 1 and so on, and write the square over those cells. Only those n digits fit there, and
    the box rule adds nothing to the column rule.

    >>> latin_to_sudoku([[0, 0], [0, 2]])
    [[0, 2, 0, 4], [0, 4, 3, 2], [2, 3, 4, 1], [4, 1, 2, 3]]
    """
    n = require_square(square)
    size = n * n
    grid = [
        [(row % n * n + row // n + col) % size + 1 for col in range(size)] for row in range(size)
    ]
    for row, symbols in enumerate(square):
        grid[row][::n] = [EMPTY if symbol == EMPTY else (symbol - 1) * n + 1 for symbol in symbols]
    return grid


def sudoku_to_latin(grid: Grid) -> Grid:
    """Read the square back from a puzzle made by `latin_to_sudoku`, or from its solution. O(n⁴).

    >>> sudoku_to_latin([[3, 2, 1, 4], [1, 4, 3, 2], [2, 3, 4, 1], [4, 1, 2, 3]])
    [[2, 1], [1, 2]]
    """
    n, width = box_shape(require_grid(grid))
    if n != width:
        raise ValueError(f"the grid's boxes must be square, not {n}×{width}")
    square = [[EMPTY if d == EMPTY else (d - 1) // n + 1 for d in row[::n]] for row in grid[:n]]
    if latin_to_sudoku(square) != [list(row) for row in grid]:
        raise ValueError("the grid is not the reduction of any Latin square")
    return square
