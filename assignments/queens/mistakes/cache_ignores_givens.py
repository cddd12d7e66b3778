"""The same board can be asked about again with other queens given. What do you look up a remembered
answer by?"""

import _search

_known = {}


def count_completions(n, queens):
    if n not in _known:
        _known[n] = _search.count(n, queens)
    return _known[n]
