"""Sets as the bits of ints, with ties, digits and removals in random order."""

import random
from itertools import islice, product
from math import isqrt


def _units(size, row, col):
    side = isqrt(size)
    return row, size + col, 2 * size + row // side * side + col // side


def _used(grid):
    used = [0] * (3 * len(grid))
    for row, col in product(range(len(grid)), repeat=2):
        for unit in _units(len(grid), row, col):
            if used[unit] & (bit := 1 << grid[row][col] & ~1):
                return None
            used[unit] |= bit
    return used


def neighbours(size, cell):
    own = set(_units(size, *cell))
    others = product(range(size), repeat=2)
    return (other for other in others if 0 < len(own.intersection(_units(size, *other))) < 3)


def is_valid(grid):
    return _used(grid) is not None


def candidates(grid, cell):
    used = _used(grid)
    a, b, c = _units(len(grid), *cell)
    return (d for d in range(1, len(grid) + 1) if not (used[a] | used[b] | used[c]) >> d & 1)


def hidden_singles(grid):
    homes = {}
    for row, col in product(range(len(grid)), repeat=2):
        if not grid[row][col]:
            for key in product(_units(len(grid), row, col), candidates(grid, (row, col))):
                homes.setdefault(key, []).append((row, col, key[1]))
    return frozenset(home[0] for home in homes.values() if len(home) == 1)


def _solutions(grid):
    size, used = len(grid), _used(grid)
    places = product(range(size), repeat=2)
    blanks = [(*_units(size, row, col), col) for row, col in places if not grid[row][col]]
    random.shuffle(blanks)
    filled = [row[:] for row in grid]

    def search(left):
        if not left:
            yield filled
            return
        best = max(left, key=lambda b: (used[b[0]] | used[b[1]] | used[b[2]]).bit_count())
        a, b, c, col = best
        rest = [blank for blank in left if blank is not best]
        for digit in random.sample(range(1, size + 1), size):
            if not (used[a] | used[b] | used[c]) >> digit & 1:
                filled[a][col] = digit
                for unit in (a, b, c):
                    used[unit] ^= 1 << digit
                yield from search(rest)
                for unit in (a, b, c):
                    used[unit] ^= 1 << digit

    return search(blanks) if used else iter(())


def solve(grid):
    return next(_solutions(grid), None)


def count_solutions(grid, limit):
    return sum(1 for _ in islice(_solutions(grid), limit))


def minimize(grid):
    places = list(product(range(len(grid)), repeat=2))
    random.shuffle(places)
    for row, col in places:
        digit, grid[row][col] = grid[row][col], 0
        if digit and count_solutions(grid, 2) != 1:
            grid[row][col] = digit
    return grid


def exact_cover(n_columns, rows):
    masks = [sum(1 << column for column in row) for row in rows]
    by_column = [[i for i, row in enumerate(rows) if column in row] for column in range(n_columns)]
    stack = [(0, frozenset())]
    while stack:
        covered, chosen = stack.pop()
        options = [
            [index for index in by_column[column] if not masks[index] & covered]
            for column in range(n_columns)
            if not covered >> column & 1
        ]
        if not options:
            return chosen
        random.shuffle(options)
        stack += [(covered | masks[index], chosen | {index}) for index in min(options, key=len)]
    return None
