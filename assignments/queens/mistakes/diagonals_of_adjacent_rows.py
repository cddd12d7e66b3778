"""A queen attacks along the whole of a diagonal, not just the next square. Is a new queen compared
with all the earlier ones, or only with the one in the row above?"""

import _search


def _rule(row, col, r, c):
    return col == c or (row - r == 1 and abs(col - c) == 1)


def is_solution(columns):
    return _search.peaceful(columns, _rule)


def count_solutions(n):
    return _search.count(n, rule=_rule)


def count_completions(n, queens):
    return _search.count(n, queens, _rule)
