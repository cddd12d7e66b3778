"""The knight may have nowhere to go. What is the minimum of no counts, and what should the answer be?"""

import _knight


def warnsdorff_choices(rows, cols, path):
    counts = _knight.onward_counts(rows, cols, path)
    fewest = min(counts.values())
    return [square for square in counts if counts[square] == fewest]
