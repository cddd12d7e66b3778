"""In the first attempt, a queen must leave enough later squares for the queens to come. On 2×2, may
the first of the two take the last square?"""

from math import comb

import solution


def search_nodes(n, attempt):
    if attempt == 1:
        return sum(comb(n * n, placed) for placed in range(n + 1))
    return solution.search_nodes(n, attempt)
