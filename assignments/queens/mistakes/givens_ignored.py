"""You count every solution of the board. Where does your search use the given queens?"""

import _search


def count_completions(n, queens):
    return _search.count(n)
