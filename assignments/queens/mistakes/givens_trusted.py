"""Each queen that you add is safe, but the given ones may already attack each other. Are they ever
compared?"""

import _search


def count_completions(n, queens):
    return _search.fill_other_rows(n, queens)
