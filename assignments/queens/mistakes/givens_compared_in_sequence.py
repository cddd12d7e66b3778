"""Any two of the given queens may attack each other, not only two that are side by side in the list.
Which pairs do you compare?"""

import _search


def count_completions(n, queens):
    for (r1, c1), (r2, c2) in zip(queens, queens[1:]):
        if r1 == r2 or abs(c1 - c2) in (0, abs(r1 - r2)):
            return 0
    return _search.fill_other_rows(n, queens)
