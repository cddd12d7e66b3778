"""A solution counts only if it has a queen on each of the given squares. When two of them share a
row, do you accept either?"""

import _search


def count_completions(n, queens):
    rows = {row for row, _ in queens}
    return sum(
        all((row, columns[row]) in queens for row in rows) for columns in _search.placements(n)
    )
