"""Searching half of the first row and doubling the count is sound when n is even. When it is odd,
what is the mirror image of the middle column?"""

import _search


def count_solutions(n):
    return 2 * sum(columns[0] < n // 2 for columns in _search.placements(n))
