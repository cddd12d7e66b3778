"""The fourth attempt, with the rule for an attack left to each mistake."""


def attacks(row, col, earlier_row, earlier_col):
    return col == earlier_col or abs(col - earlier_col) == row - earlier_row


def peaceful(columns, rule=attacks):
    return not any(
        rule(row, col, r, columns[r]) for row, col in enumerate(columns) for r in range(row)
    )


def placements(n, rule=attacks, columns=()):
    row = len(columns)
    if row == n:
        yield list(columns)
        return
    for col in range(n):
        if not any(rule(row, col, r, c) for r, c in enumerate(columns)):
            yield from placements(n, rule, (*columns, col))


def count(n, queens=(), rule=attacks):
    return sum(all(columns[r] == c for r, c in queens) for columns in placements(n, rule))


def fill_other_rows(n, queens):
    """Count the ways to fill the empty rows, taking the given queens on trust."""
    empty = [row for row in range(n) if all(r != row for r, _ in queens)]
    if not empty:
        return 1
    row = empty[0]
    return sum(
        fill_other_rows(n, [*queens, (row, col)])
        for col in range(n)
        if all(abs(c - col) not in (0, abs(r - row)) for r, c in queens)
    )


def levels(n):
    """The fourth attempt's nodes, level by level."""
    found = [[()]]
    for row in range(n):
        found.append([
            (*columns, col)
            for columns in found[-1]
            for col in range(n)
            if not any(attacks(row, col, r, c) for r, c in enumerate(columns))
        ])
    return found
