"""Your board is one row and one column too large. Counting from 0, what is the number of the last
row?"""

import _knight


def moves(rows, cols, square):
    return _knight.free_moves(rows + 1, cols + 1, square)


def is_tour(rows, cols, path):
    on_board = _knight.all_on_board(rows + 1, cols + 1, path)
    return on_board and _knight.all_different(rows, cols, path) and _knight.all_moves(path)
