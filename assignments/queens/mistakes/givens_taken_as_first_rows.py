"""The given queens can be in any rows, and are listed in any order. Do you treat the first one as if
it were in row 0?"""

import _search


def count_completions(n, queens):
    start = [col for _, col in queens]
    return sum(columns[: len(start)] == start for columns in _search.placements(n))
