"""A list of columns gives each queen a row of her own, but not a column of her own. Which line
of your code would object to the placement [0, 0]?"""

import _search


def _rule(row, col, r, c):
    return abs(col - c) == row - r


def is_solution(columns):
    return _search.peaceful(columns, _rule)


def solve(n):
    return next(_search.placements(n, _rule), None)


def count_solutions(n):
    return _search.count(n, rule=_rule)
