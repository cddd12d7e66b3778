"""Avoiding a square with no onward move looks wise, but it is not the rule that was asked for. Which is
fewer, 0 or 1?"""

import _knight


def warnsdorff_choices(rows, cols, path):
    counts = _knight.onward_counts(rows, cols, path)
    return _knight.least({square: count or 9 for square, count in counts.items()})
