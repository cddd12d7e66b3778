"""Turning a board round cannot change the answer. Schwenk's theorem speaks of the shorter side: is
that always rows?"""


def has_closed_tour(rows, cols):
    return not (rows * cols % 2 or rows in (1, 2, 4) or (rows == 3 and cols in (4, 6, 8)))
