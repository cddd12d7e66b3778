"""You count some placements in which two queens share a diagonal. Two diagonals cross every square:
do you look along both?"""

import _search


def count_solutions(n):
    return _search.count(n, rule=lambda row, col, r, c: col == c or col - c == row - r)
