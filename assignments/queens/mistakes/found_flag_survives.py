"""Once one board is solved, your search never starts again. What does it remember from the last
call?"""

import _search

_found = False


def solve(n):
    global _found
    for columns in _search.placements(n):
        if not _found:
            _found = True
            return columns
        break
    return None
