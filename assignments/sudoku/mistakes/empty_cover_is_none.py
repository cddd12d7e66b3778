"""An empty list and None are both false in a test, but here they mean opposite things. Which rows
cover no columns?"""

import solution


def exact_cover(n_columns, rows):
    return solution.exact_cover(n_columns, rows) or None
