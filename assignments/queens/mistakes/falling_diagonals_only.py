"""Two diagonals cross every square. You notice an attack from above and to the left; what
happens when the earlier queen is above and to the right?"""

import _search


def _rule(row, col, r, c):
    return col == c or col - c == row - r


def is_solution(columns):
    return _search.peaceful(columns, _rule)


def solve(n):
    return next(_search.placements(n, _rule), None)
