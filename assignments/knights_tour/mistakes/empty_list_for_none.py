"""An empty list is a path that visits nothing. What does the handout ask for when there is no tour?"""

import _knight


def find_tour(rows, cols, start):
    return _knight.find_tour(rows, cols, start) or []
