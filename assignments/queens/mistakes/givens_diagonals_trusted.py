"""You notice given queens that share a row or a column. How else can two of them attack each other?"""

import _search


def count_completions(n, queens):
    if len({r for r, _ in queens}) < len(queens) or len({c for _, c in queens}) < len(queens):
        return 0
    return _search.fill_other_rows(n, queens)
