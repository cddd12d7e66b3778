"""Everything as exact cover, by Algorithm X on a dict of sets."""

from collections import Counter
from itertools import islice, product
from math import isqrt


def _demands(size, row, col, digit):
    box = row // isqrt(size), col // isqrt(size)
    return [("cell", row, col), ("row", row, digit), ("col", col, digit), ("box", box, digit)]


def _met(grid):
    places = product(range(len(grid)), repeat=2)
    return Counter(d for r, c in places if grid[r][c] for d in _demands(len(grid), r, c, grid[r][c]))


def _open(grid):
    size, met = len(grid), _met(grid)
    placements = product(range(size), range(size), range(1, size + 1))
    rows = {placement: _demands(size, *placement) for placement in placements}
    rest = {demand for row in rows.values() for demand in row if demand not in met}
    return sorted(rest), {key: row for key, row in rows.items() if rest.issuperset(row)}


def _covers(columns, rows):
    table = {column: set() for column in columns}
    for key, row in rows.items():
        for column in row:
            table[column].add(key)

    def search(chosen):
        if not table:
            yield chosen
            return
        for key in list(min(table.values(), key=len)):
            removed = []
            for column in rows[key]:
                for other in table[column]:
                    for shared in rows[other]:
                        if shared != column:
                            table[shared].remove(other)
                removed.append(table.pop(column))
            yield from search(chosen + [key])
            for column in reversed(rows[key]):
                table[column] = removed.pop()
                for other in table[column]:
                    for shared in rows[other]:
                        table[shared].add(other)

    return search([])


def neighbours(size, cell):
    own = set(_demands(size, *cell, 1))
    places = product(range(size), repeat=2)
    return tuple(other for other in places if other != cell and own & set(_demands(size, *other, 1)))


def is_valid(grid):
    return all(times == 1 for times in _met(grid).values())


def candidates(grid, cell):
    return {digit for row, col, digit in _open(grid)[1] if (row, col) == cell}


def hidden_singles(grid):
    rows = _open(grid)[1]
    ways = Counter(demand for row in rows.values() for demand in row)
    return [key for key, row in rows.items() if any(ways[demand] == 1 for demand in row[1:])]


def solve(grid):
    chosen = next(_covers(*_open(grid)), None) if is_valid(grid) else None
    if chosen is None:
        return None
    for row, col, digit in chosen:
        grid[row][col] = digit
    return grid


def count_solutions(grid, limit):
    return len(list(islice(_covers(*_open(grid)), limit))) if is_valid(grid) else 0


def minimize(grid):
    for col, row in product(range(len(grid)), repeat=2):
        digit, grid[row][col] = grid[row][col], 0
        if digit and count_solutions(grid, 2) == 2:
            grid[row][col] = digit
    return grid


def exact_cover(n_columns, rows):
    return next(_covers(range(n_columns), dict(enumerate(rows))), None)
