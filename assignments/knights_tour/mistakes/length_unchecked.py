"""Every step of a path can be legal without its being a tour. How do you know that it reached all the
squares?"""

import _knight


def is_tour(rows, cols, path):
    on_board = _knight.all_on_board(rows, cols, path)
    return on_board and len(set(path)) == len(path) and _knight.all_moves(path)
