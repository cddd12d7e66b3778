"""A queen that you place can attack a given one in a later row. When your search reaches the given
row, does it look back?"""

from _search import attacks


def count_completions(n, queens):
    given = dict(queens)

    def count_from(columns):
        row = len(columns)
        if row == n:
            return 1
        if row in given:
            return count_from([*columns, given[row]])
        return sum(
            count_from([*columns, col])
            for col in range(n)
            if not any(attacks(row, col, r, c) for r, c in enumerate(columns))
        )

    return count_from([]) if len(given) == len(queens) else 0
