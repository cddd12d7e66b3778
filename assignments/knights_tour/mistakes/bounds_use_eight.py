"""The board is not always 8×8. What do you compare a row and a column with?"""

import _knight


def moves(rows, cols, square):
    return _knight.free_moves(8, 8, square)


def is_tour(rows, cols, path):
    on_board = _knight.all_on_board(8, 8, path)
    return on_board and _knight.all_different(rows, cols, path) and _knight.all_moves(path)
