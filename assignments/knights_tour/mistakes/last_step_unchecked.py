"""A bad last step gets past you. How many steps does a path of k squares have, and how many do you
test?"""

import _knight


def is_tour(rows, cols, path):
    on_board = _knight.all_on_board(rows, cols, path)
    return on_board and _knight.all_different(rows, cols, path) and _knight.all_moves(path[:-1])
