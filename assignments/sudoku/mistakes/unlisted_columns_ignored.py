"""A column that no row mentions must be covered too. Do your columns come from `n_columns`, or from
the rows?"""

import solution


def exact_cover(n_columns, rows):
    used = sorted({column for row in rows for column in row})
    return solution.exact_cover(len(used), [[used.index(column) for column in row] for row in rows])
