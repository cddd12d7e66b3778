"""You test each square that the knight moves to. Which square of the path does it never move to?"""

import _knight


def is_tour(rows, cols, path):
    on_board = _knight.all_on_board(rows, cols, path[1:])
    return on_board and _knight.all_different(rows, cols, path) and _knight.all_moves(path)
