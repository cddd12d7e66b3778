"""The first safe column can lead to a dead end some rows later. When it does, does your search go
back and try the next column? If it does, follow it on [1, 3, 0, 2]: it may see a false attack."""

from _search import attacks


def solve(n, columns=()):
    row = len(columns)
    if row == n:
        return columns
    for col in range(n):
        if not any(attacks(row, col, r, c) for r, c in enumerate(columns)):
            return solve(n, (*columns, col))
    return None
