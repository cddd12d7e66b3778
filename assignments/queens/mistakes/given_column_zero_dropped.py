"""A queen given in column 0 is being ignored. How do you test whether a row has a given queen, and
what does that test make of the number 0?"""

import _search


def count_completions(n, queens):
    given = dict(queens)
    if len(given) < len(queens):
        return 0
    return _search.count(n, [(row, given[row]) for row in range(n) if given.get(row)])
