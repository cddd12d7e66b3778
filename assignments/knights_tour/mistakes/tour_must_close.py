"""A tour need not end a move from its start: only a closed one does. Do you test the step from the
last square to the first, perhaps through the index -1?"""

import _knight


def is_tour(rows, cols, path):
    return _knight.is_tour(rows, cols, path) and _knight.all_moves([path[-1], path[0]])
