"""Some of your choices are already in the path. You leave visited squares out when you count onward
moves; where else must you?"""

import _knight


def warnsdorff_choices(rows, cols, path):
    choices = _knight.free_moves(rows, cols, path[-1])
    return _knight.least({s: len(_knight.free_moves(rows, cols, s, path)) for s in choices})
