"""Your formula for the second attempt divides by n − 1. What is the smallest n, and what does its
graph look like?"""

import solution


def search_nodes(n, attempt):
    if attempt == 2:
        return (n ** (n + 1) - 1) // (n - 1)
    return solution.search_nodes(n, attempt)
