"""Two diagonals cross every square. You notice an attack from above and to the right; what
happens when the earlier queen is above and to the left?"""

import _search


def _rule(row, col, r, c):
    return col == c or row + col == r + c


def is_solution(columns):
    return _search.peaceful(columns, _rule)
