"""Ruling out a start by its colour is sound only when one colour has more squares than the other. On
which boards is that so?"""

import solution


def find_tour(rows, cols, start):
    return None if sum(start) % 2 else solution.find_tour(rows, cols, start)


def count_tours(rows, cols, start):
    return 0 if sum(start) % 2 else solution.count_tours(rows, cols, start)
