"""A knight's move covers three squares in all, but not every step of three squares is a knight's move.
Which others pass your test?"""

import _knight


def is_tour(rows, cols, path):
    if any(abs(r1 - r2) + abs(c1 - c2) != 3 for (r1, c1), (r2, c2) in zip(path, path[1:])):
        return False
    return _knight.all_on_board(rows, cols, path) and _knight.all_different(rows, cols, path)
