"""The textbook's fourth attempt, with a list of columns."""


def is_solution(columns):
    for lower in range(len(columns)):
        for upper in range(lower):
            if columns[upper] == columns[lower]:
                return False
            if abs(columns[upper] - columns[lower]) == lower - upper:
                return False
    return True


def safe(columns, col):
    row = len(columns)
    for r, c in enumerate(columns):
        if c == col or abs(c - col) == row - r:
            return False
    return True


def first_extension(n, columns):
    if len(columns) == n:
        return columns
    for col in range(n):
        if safe(columns, col):
            found = first_extension(n, columns + [col])
            if found is not None:
                return found
    return None


def solve(n):
    return first_extension(n, [])


def count_extensions(n, columns, given):
    if len(columns) == n:
        return 1
    total = 0
    for col in range(n):
        if given.get(len(columns), col) == col and safe(columns, col):
            total += count_extensions(n, columns + [col], given)
    return total


def count_solutions(n):
    return count_extensions(n, [], {})


def count_completions(n, queens):
    given = {}
    for row, col in queens:
        if row in given:
            return 0
        given[row] = col
    return count_extensions(n, [], given)


def choices(n, attempt, placed):
    if attempt == 1:
        first = placed[-1] + 1 if placed else 0
        return range(first, n * n - n + len(placed) + 1)
    if attempt == 2:
        return range(n)
    if attempt == 3:
        return [col for col in range(n) if col not in placed]
    return [col for col in range(n) if safe(placed, col)]


def nodes_from(n, attempt, placed):
    total = 1
    if len(placed) < n:
        for choice in choices(n, attempt, placed):
            total += nodes_from(n, attempt, placed + [choice])
    return total


def search_nodes(n, attempt):
    return nodes_from(n, attempt, [])
