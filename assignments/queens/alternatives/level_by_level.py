"""No backtracking: whole levels of the graph at a time, and a formula for one solution."""

from collections import Counter


def is_solution(columns):
    return all(
        max(Counter(col + slope * row for row, col in enumerate(columns)).values()) == 1
        for slope in (-1, 0, 1)
    )


def solve(n):
    if n in (2, 3):
        return None
    evens, odds = list(range(2, n + 1, 2)), list(range(1, n + 1, 2))
    if n % 6 == 2:
        odds = [3, 1] + odds[3:] + [5]
    elif n % 6 == 3:
        evens, odds = evens[1:] + [2], odds[2:] + [1, 3]
    return (col - 1 for col in evens + odds)


def level_sizes(n, queens):
    level = Counter([(0, 0, 0)])
    yield 1
    for row in range(n):
        bits = [1 << col for col in range(n) if all(c == col for r, c in queens if r == row)]
        below = Counter()
        for (taken, left, right), ways in level.items():
            for bit in bits:
                if not bit & (taken | left | right):
                    below[taken | bit, (left | bit) << 1, (right | bit) >> 1] += ways
        level = below
        yield sum(level.values())


def count_solutions(n):
    return list(level_sizes(n, []))[-1]


def count_completions(n, queens):
    return list(level_sizes(n, queens))[-1]


def search_nodes(n, attempt):
    if attempt == 4:
        return sum(level_sizes(n, []))
    total = size = 1
    for k in range(n):
        size = {1: size * (n * n - n + k + 1) // (k + 1), 2: size * n, 3: size * (n - k)}[attempt]
        total += size
    return total
