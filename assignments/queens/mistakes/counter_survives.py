"""The first call is right and later ones are too high. What is your counter when a call begins?"""

import _search

_total = 0


def count_solutions(n):
    global _total
    for _ in _search.placements(n):
        _total += 1
    return _total
