"""You count the lists that have all n queens. Every shorter list on the way to them is a node too."""

from math import comb, factorial

import _search


def search_nodes(n, attempt):
    if attempt == 4:
        return _search.count(n)
    return {1: comb(n * n, n), 2: n**n, 3: factorial(n)}[attempt]
