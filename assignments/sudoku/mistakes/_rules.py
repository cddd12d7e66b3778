"""The game, with each rule open to change."""

from itertools import islice, product
from math import isqrt


def cells(size):
    return list(product(range(size), repeat=2))


def same_box(size, a, b):
    side = isqrt(size)
    return a[0] // side == b[0] // side and a[1] // side == b[1] // side


class Game:
    """The functions of the assignment, for cells that clash if `related(size, a, b)`."""

    def __init__(self, related):
        self.related = related
        self.known = {}

    def neighbours(self, size, cell):
        if (size, cell) not in self.known:
            others = [other for other in cells(size) if other != cell]
            self.known[size, cell] = [other for other in others if self.related(size, cell, other)]
        return self.known[size, cell]

    def is_valid(self, grid):
        return not any(
            grid[r][c] == grid[row][col]
            for row, col in cells(len(grid))
            if grid[row][col]
            for r, c in self.neighbours(len(grid), (row, col))
        )

    def candidates(self, grid, cell):
        taken = {grid[r][c] for r, c in self.neighbours(len(grid), cell)}
        return [digit for digit in range(1, len(grid) + 1) if digit not in taken]

    def fillings(self, grid):
        """Yields the grid itself each time it is full, whatever its givens."""
        empty = [(row, col) for row, col in cells(len(grid)) if not grid[row][col]]
        if not empty:
            yield grid
            return
        options, (row, col) = min(((self.candidates(grid, c), c) for c in empty), key=lambda p: len(p[0]))
        for digit in options:
            grid[row][col] = digit
            yield from self.fillings(grid)
        grid[row][col] = 0

    def solve(self, grid):
        return next(self.fillings(grid), None) if self.is_valid(grid) else None

    def count_solutions(self, grid, limit):
        return sum(1 for _ in islice(self.fillings(grid), limit)) if self.is_valid(grid) else 0


RIGHT = Game(lambda size, a, b: a[0] == b[0] or a[1] == b[1] or same_box(size, a, b))


def units(size):
    """The rows, the columns and the boxes."""
    side = isqrt(size)
    rows = [[(row, col) for col in range(size)] for row in range(size)]
    boxes = [[(top * side + r, left * side + c) for r, c in cells(side)] for top, left in cells(side)]
    return rows + [list(column) for column in zip(*rows)] + boxes


def singles_in(grid, chosen_units, game=RIGHT):
    """The hidden singles of each unit in turn, repeats included."""
    options = {(r, c): game.candidates(grid, (r, c)) for r, c in cells(len(grid)) if not grid[r][c]}
    for unit in chosen_units:
        for digit in range(1, len(grid) + 1):
            homes = [cell for cell in unit if digit in options.get(cell, ())]
            if len(homes) == 1:
                yield (*homes[0], digit)
