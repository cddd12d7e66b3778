"""It is enough to be the digit's only home in one row, column or box. Do you compare the cell with
each of those separately, or with all its neighbours at once?"""

from collections import Counter

from _rules import singles_in, units


def hidden_singles(grid):
    return [single for single, times in Counter(singles_in(grid, units(len(grid)))).items() if times == 3]
