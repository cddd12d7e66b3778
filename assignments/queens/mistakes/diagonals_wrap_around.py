"""You see attacks that are not there. A diagonal stops at the edge of the board: could a remainder,
or a negative index, be giving two different diagonals the same number?"""

import _search


def _rule_for(n):
    return lambda row, col, r, c: col == c or (row - col) % n == (r - c) % n or row + col == r + c


def is_solution(columns):
    return _search.peaceful(columns, _rule_for(len(columns)))


def count_solutions(n):
    return _search.count(n, rule=_rule_for(n))
