"""A closed tour needs as many light squares as dark ones. Does one odd side spoil that, or does it
take two?"""


def has_closed_tour(rows, cols):
    return rows % 2 == 0 and cols % 2 == 0 and min(rows, cols) > 4
