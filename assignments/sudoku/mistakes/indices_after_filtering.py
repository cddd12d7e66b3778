"""Dropping rows from a list renumbers the rest. Do your indices still refer to the rows as they
were given?"""


def _cover(columns, rows):
    if not columns:
        return []
    column = min(columns, key=lambda column: sum(column in row for row in rows))
    for index, row in enumerate(rows):
        if column in row:
            rest = _cover(columns - set(row), [other for other in rows if set(row).isdisjoint(other)])
            if rest is not None:
                return [index, *rest]
    return None


def exact_cover(n_columns, rows):
    return _cover(set(range(n_columns)), rows)
