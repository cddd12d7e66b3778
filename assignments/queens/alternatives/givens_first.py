"""Places the given queens first, then fills the other rows from the bottom, with sets."""

from collections import deque
from math import comb, factorial


def lines(row, col):
    return {("row", row), ("column", col), ("falling", row - col), ("rising", row + col)}


def at_peace(queens):
    return len(set().union(*(lines(*queen) for queen in queens))) == 4 * len(queens)


def is_solution(columns):
    return at_peace(list(enumerate(columns)))


def fillings(n, rows, cols, falling, rising):
    if not rows:
        yield ()
        return
    row = rows[-1]
    for col in cols:
        if row - col not in falling and row + col not in rising:
            below = cols - {col}, falling | {row - col}, rising | {row + col}
            for rest in fillings(n, rows[:-1], *below):
                yield (*rest, col)


def completions(n, queens):
    rows = sorted(set(range(n)) - {row for row, _ in queens})
    cols = set(range(n)) - {col for _, col in queens}
    return fillings(n, rows, cols, {r - c for r, c in queens}, {r + c for r, c in queens})


def solve(n):
    for columns in completions(n, []):
        return deque(columns)
    return None


def count_solutions(n):
    return count_completions(n, [])


def count_completions(n, queens):
    return len(list(completions(n, queens))) if at_peace(queens) else 0


def search_nodes(n, attempt):
    if attempt == 1:
        return comb(n * n + 1, n)
    if attempt == 2:
        return sum(n**k for k in range(n + 1))
    if attempt == 3:
        return sum(factorial(n) / factorial(k) for k in range(n + 1))
    return sum(len(list(fillings(n, range(k), set(range(n)), set(), set()))) for k in range(n + 1))
