"""You never count past 1. To find one solution a search may stop; to count them, what must it do
after it has found one?"""

import _search


def count_solutions(n):
    return min(1, _search.count(n))


def count_completions(n, queens):
    return min(1, _search.count(n, queens))
