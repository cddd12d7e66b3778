"""Ruling out a start by its colour is sound only when one colour has more squares than the other. On
which boards is that so?"""

import _knight


def find_tour(rows, cols, start):
    return None if sum(start) % 2 else _knight.find_tour(rows, cols, start)


def count_tours(rows, cols, start):
    return 0 if sum(start) % 2 else _knight.count_tours(rows, cols, start)
