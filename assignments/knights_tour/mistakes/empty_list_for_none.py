"""An empty list is a path that visits nothing. What does the handout ask for when there is no tour?"""

import solution


def find_tour(rows, cols, start):
    return solution.find_tour(rows, cols, start) or []
