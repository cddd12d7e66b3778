"""In the fourth attempt, a square that is under attack never becomes a node. Do you count a queen
before testing her, or after?"""

import _search
import solution


def search_nodes(n, attempt):
    if attempt == 4:
        return 1 + n * sum(map(len, _search.levels(n)[:-1]))
    return solution.search_nodes(n, attempt)
