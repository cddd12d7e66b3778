"""The path may be empty. What is the first thing that you do with it?"""

import _knight


def is_tour(rows, cols, path):
    return _knight.on_board(rows, cols, path[0]) and _knight.is_tour(rows, cols, path)
