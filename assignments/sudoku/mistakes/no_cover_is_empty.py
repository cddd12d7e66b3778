"""An empty list says that choosing no rows is a cover. What is the answer when there is no cover
at all?"""

import solution


def exact_cover(n_columns, rows):
    return solution.exact_cover(n_columns, rows) or []
