"""You are right on square boards only. A square is (row, col): which of its two numbers do you
compare with rows, and which with cols?"""

import _knight


def moves(rows, cols, square):
    return _knight.free_moves(cols, rows, square)


def is_tour(rows, cols, path):
    return _knight.is_tour(cols, rows, path)


def warnsdorff_choices(rows, cols, path):
    return _knight.least(_knight.onward_counts(cols, rows, path))
