"""Not every board smaller than 4×4 is hopeless. Who could attack a queen that is alone?"""

import _search
import solution


def solve(n):
    return None if n < 4 else solution.solve(n)


def count_solutions(n):
    return 0 if n < 4 else _search.count(n)


def count_completions(n, queens):
    return 0 if n < 4 else _search.count(n, queens)
