"""The right number of different squares need not be the squares of this board. Where do you test that
they are on it?"""

import _knight


def is_tour(rows, cols, path):
    return _knight.all_different(rows, cols, path) and _knight.all_moves(path)
