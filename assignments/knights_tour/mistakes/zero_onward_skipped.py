"""A square with no onward move is still a choice: the last square of every tour is one. What does your
code do with a count of 0?"""

import _knight


def warnsdorff_choices(rows, cols, path):
    counts = _knight.onward_counts(rows, cols, path)
    return _knight.least({square: count for square, count in counts.items() if count})
