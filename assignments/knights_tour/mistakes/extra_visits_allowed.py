"""A set forgets how often it was given each square. What do you say of a path that covers the board
and then takes one more step?"""

import _knight


def is_tour(rows, cols, path):
    on_board = _knight.all_on_board(rows, cols, path)
    return on_board and len(set(path)) == rows * cols and _knight.all_moves(path)
