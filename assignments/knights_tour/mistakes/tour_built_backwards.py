"""Your tour ends where it should start. In which order do the recursive calls add their squares as
they return?"""

import _knight


def find_tour(rows, cols, start):
    tour = _knight.find_tour(rows, cols, start)
    return tour and tour[::-1]
