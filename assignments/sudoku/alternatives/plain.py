"""The textbook way: candidates worked out afresh, and the fewest options first."""

from math import isqrt


def neighbours(size, cell):
    row, col = cell
    side = isqrt(size)
    top, left = row - row % side, col - col % side
    found = set()
    for index in range(size):
        found.add((row, index))
        found.add((index, col))
        found.add((top + index // side, left + index % side))
    found.remove(cell)
    return found


def units(size):
    side = isqrt(size)
    for a in range(size):
        yield [(a, b) for b in range(size)]
        yield [(b, a) for b in range(size)]
        yield [(a // side * side + b // side, a % side * side + b % side) for b in range(size)]


def is_valid(grid):
    for unit in units(len(grid)):
        digits = [grid[row][col] for row, col in unit if grid[row][col] != 0]
        if len(set(digits)) != len(digits):
            return False
    return True


def candidates(grid, cell):
    taken = {grid[row][col] for row, col in neighbours(len(grid), cell)}
    return [digit for digit in range(1, len(grid) + 1) if digit not in taken]


def hidden_singles(grid):
    found = set()
    for unit in units(len(grid)):
        options = {(r, c): candidates(grid, (r, c)) for r, c in unit if grid[r][c] == 0}
        for digit in range(1, len(grid) + 1):
            homes = [cell for cell in options if digit in options[cell]]
            if len(homes) == 1:
                found.add((*homes[0], digit))
    return found


def best_cell(grid):
    best = None
    for row in range(len(grid)):
        for col in range(len(grid)):
            if grid[row][col] == 0:
                options = candidates(grid, (row, col))
                if best is None or len(options) < len(best[2]):
                    best = row, col, options
    return best


def solve(grid):
    def fill():
        best = best_cell(grid)
        if best is None:
            return True
        row, col, options = best
        for digit in options:
            grid[row][col] = digit
            if fill():
                return True
        grid[row][col] = 0
        return False

    if is_valid(grid) and fill():
        return grid
    return None


def count_solutions(grid, limit):
    def count(wanted):
        best = best_cell(grid)
        if best is None:
            return 1
        row, col, options = best
        found = 0
        for digit in options:
            grid[row][col] = digit
            found += count(wanted - found)
            if found == wanted:
                break
        grid[row][col] = 0
        return found

    return count(limit) if is_valid(grid) else 0


def minimize(grid):
    for row in range(len(grid)):
        for col in range(len(grid)):
            digit = grid[row][col]
            if digit != 0:
                grid[row][col] = 0
                if count_solutions(grid, 2) > 1:
                    grid[row][col] = digit
    return grid


def exact_cover(n_columns, rows):
    def cover(columns, usable):
        if not columns:
            return []
        options = min(([i for i in usable if column in rows[i]] for column in columns), key=len)
        for index in options:
            covered = set(rows[index])
            rest = cover(columns - covered, [i for i in usable if covered.isdisjoint(rows[i])])
            if rest is not None:
                return rest + [index]
        return None

    return cover(set(range(n_columns)), list(range(len(rows))))
