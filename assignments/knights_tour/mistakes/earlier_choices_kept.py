"""Your answer has squares that were the best so far, but are not the best of all. What becomes of your
list when you meet a smaller count?"""

import _knight


def warnsdorff_choices(rows, cols, path):
    best, fewest = [], 8
    for square, count in _knight.onward_counts(rows, cols, path).items():
        if count <= fewest:
            fewest = count
            best.append(square)
    return best
