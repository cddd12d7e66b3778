"""Dividing a row by the side of a box tells you which band it is in. Is that the row at which the
band starts?"""

from math import isqrt

from _rules import Game


def _related(size, a, b):
    side = isqrt(size)
    top, left = a[0] // side, a[1] // side
    return a[0] == b[0] or a[1] == b[1] or (top <= b[0] < top + side and left <= b[1] < left + side)


_game = Game(_related)
neighbours = _game.neighbours
is_valid = _game.is_valid
candidates = _game.candidates
