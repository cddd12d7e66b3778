"""Attacks by the queen in row 0 get past you. Where do your loops start, or, if they count down,
where do they stop?"""

import _search


def is_solution(columns):
    return _search.peaceful(columns[1:])
