"""The right techniques, with nothing kept: it scans, copies and checks again wherever it can."""

import copy


def neighbours(size, cell):
    side = int(size**0.5)
    result = []
    for row in range(size):
        for col in range(size):
            same_box = row // side == cell[0] // side and col // side == cell[1] // side
            if (row == cell[0] or col == cell[1] or same_box) and (row, col) != cell:
                result.append([row, col])
    return result


def is_valid(grid):
    valid = 1
    for row in range(len(grid)):
        for col in range(len(grid)):
            for r, c in neighbours(len(grid), (row, col)):
                if grid[row][col] != 0 and grid[r][c] == grid[row][col]:
                    valid = 0
    return valid


def candidates(grid, cell):
    result = list(range(len(grid), 0, -1))
    for r, c in neighbours(len(grid), cell):
        if grid[r][c] in result:
            result.remove(grid[r][c])
    return result


def hidden_singles(grid):
    size, side = len(grid), int(len(grid) ** 0.5)
    result = []
    for row in range(size):
        for col in range(size):
            if grid[row][col] == 0:
                for digit in candidates(grid, (row, col)):
                    rivals = [
                        (r, c)
                        for r, c in neighbours(size, (row, col))
                        if grid[r][c] == 0 and digit in candidates(grid, (r, c))
                    ]
                    if (
                        all(r != row for r, c in rivals)
                        or all(c != col for r, c in rivals)
                        or all((r // side, c // side) != (row // side, col // side) for r, c in rivals)
                    ):
                        result.append([row, col, digit])
    return result


def _search(grid, found, limit):
    empty = [(r, c) for r in range(len(grid)) for c in range(len(grid)) if grid[r][c] == 0]
    if len(empty) == 0:
        found.append(grid)
        return found
    empty.sort(key=lambda cell: len(candidates(grid, cell)))
    for digit in candidates(grid, empty[0]):
        if len(found) < limit:
            attempt = copy.deepcopy(grid)
            attempt[empty[0][0]][empty[0][1]] = digit
            _search(attempt, found, limit)
    return found


def solve(grid):
    found = _search(grid, [], 1) if is_valid(grid) else []
    return tuple(tuple(row) for row in found[0]) if found else None


def count_solutions(grid, limit):
    return len(_search(grid, [], limit)) if is_valid(grid) else 0


def minimize(grid):
    for row in reversed(range(len(grid))):
        for col in reversed(range(len(grid))):
            attempt = copy.deepcopy(grid)
            attempt[row][col] = 0
            if attempt != grid and count_solutions(attempt, 2) == 1:
                grid = attempt
    return grid


def exact_cover(n_columns, rows, chosen=()):
    covered = [column for index in chosen for column in rows[index]]
    usable = [i for i in range(len(rows)) if not any(column in covered for column in rows[i])]
    best = None
    for column in range(n_columns):
        if column not in covered:
            options = []
            for index in usable:
                if column in rows[index]:
                    options.append(index)
            if best is None or len(options) <= len(best):
                best = options
    if best is None:
        return chosen
    for index in reversed(best):
        result = exact_cover(n_columns, copy.deepcopy(rows), (*chosen, index))
        if result is not None:
            return result
    return None
