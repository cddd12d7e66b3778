"""You are one short every time. Which node is there before any queen is placed?"""

import solution


def search_nodes(n, attempt):
    return solution.search_nodes(n, attempt) - 1
