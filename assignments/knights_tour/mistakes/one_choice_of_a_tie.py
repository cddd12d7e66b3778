"""Several squares can tie for the fewest onward moves, and the answer lists them all. How many do you
keep?"""

import _knight


def warnsdorff_choices(rows, cols, path):
    return _knight.least(_knight.onward_counts(rows, cols, path))[:1]
