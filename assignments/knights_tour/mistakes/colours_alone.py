"""An even number of squares is needed for a closed tour, but is not enough. Which narrow boards does
Schwenk's theorem rule out as well?"""


def has_closed_tour(rows, cols):
    return rows * cols % 2 == 0
