"""Tries every column in every row, and looks for attacks only once the board is full."""

from itertools import product


def _peaceful(columns):
    for lower in range(len(columns)):
        for upper in range(lower):
            if abs(columns[upper] - columns[lower]) in (0, lower - upper):
                return False
    return True


def _solutions(n):
    return [columns for columns in product(range(n), repeat=n) if _peaceful(columns)]


def solve(n):
    found = _solutions(n)
    return found[0] if found else None


def count_solutions(n):
    return len(_solutions(n))


def count_completions(n, queens):
    return sum(all(columns[row] == col for row, col in queens) for columns in _solutions(n))
