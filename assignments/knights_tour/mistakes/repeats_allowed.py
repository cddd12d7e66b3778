"""A path of the right length can still miss a square, by visiting another twice. Would you notice?"""

import _knight


def is_tour(rows, cols, path):
    on_board = _knight.all_on_board(rows, cols, path)
    return on_board and len(path) == rows * cols and _knight.all_moves(path)
