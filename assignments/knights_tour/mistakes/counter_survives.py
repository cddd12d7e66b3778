"""The first call is right and later ones are too high. What is your counter when a call begins?"""

import _knight

_total = 0


def count_tours(rows, cols, start):
    global _total
    _total += _knight.count_tours(rows, cols, start)
    return _total
