"""The third attempt: enough for 8×8, and no further."""

from itertools import permutations


def _solutions(n):
    for columns in permutations(range(n)):
        falling = {row - col for row, col in enumerate(columns)}
        rising = {row + col for row, col in enumerate(columns)}
        if len(falling) == len(rising) == n:
            yield columns


def solve(n):
    return next(_solutions(n), None)


def count_completions(n, queens):
    return sum(all(columns[row] == col for row, col in queens) for columns in _solutions(n))
