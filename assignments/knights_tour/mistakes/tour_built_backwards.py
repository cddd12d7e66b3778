"""Your tour ends where it should start. In which order do the recursive calls add their squares as
they return?"""

import solution


def find_tour(rows, cols, start):
    tour = solution.find_tour(rows, cols, start)
    return tour and tour[::-1]
