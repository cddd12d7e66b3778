"""The path may be empty. What is the first thing that you do with it?"""

import _knight
import solution


def is_tour(rows, cols, path):
    return _knight.on_board(rows, cols, path[0]) and solution.is_tour(rows, cols, path)
