"""An onward move to a square that is already in the path is no way out. Which moves do you count?"""

import _knight


def warnsdorff_choices(rows, cols, path):
    choices = _knight.free_moves(rows, cols, path[-1], path)
    return _knight.least({s: len(_knight.free_moves(rows, cols, s)) for s in choices})
