"""Attacks by the queen in the last row get past you. Where do your loops stop?"""

import _search


def is_solution(columns):
    return _search.peaceful(columns[:-1])
