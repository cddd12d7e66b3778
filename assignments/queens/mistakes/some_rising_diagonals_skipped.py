"""An n×n board has more than n diagonals in each direction. Do you look at those that rise through
its bottom right half?"""

import _search


def _rule_for(n):
    return lambda row, col, r, c: col == c or row - col == r - c or n > row + col == r + c


def is_solution(columns):
    return _search.peaceful(columns, _rule_for(len(columns)))


def count_solutions(n):
    return _search.count(n, rule=_rule_for(n))
