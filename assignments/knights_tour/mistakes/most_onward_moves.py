"""You choose the squares that are easiest to leave. Those can wait: which squares does Warnsdorff's
rule visit while it still can?"""

import _knight


def warnsdorff_choices(rows, cols, path):
    counts = _knight.onward_counts(rows, cols, path)
    return _knight.least({square: -count for square, count in counts.items()})
