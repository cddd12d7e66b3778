"""The fourth attempt's graph has every safe partial placement, even those that lead to no solution.
What do you count at a dead end?"""

import _search
import solution


def search_nodes(n, attempt):
    if attempt == 4:
        useful = {tuple(columns[:k]) for columns in _search.placements(n) for k in range(n + 1)}
        return len(useful | {()})
    return solution.search_nodes(n, attempt)
