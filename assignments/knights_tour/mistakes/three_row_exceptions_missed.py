"""Schwenk's theorem has three conditions. Have you the one about boards with a side of 3?"""


def has_closed_tour(rows, cols):
    return rows * cols % 2 == 0 and min(rows, cols) not in (1, 2, 4)
