"""Two of the given queens may be in the same row. If you store one column for each row, what becomes
of the first?"""

import _search


def count_completions(n, queens):
    return _search.count(n, dict(queens).items())
