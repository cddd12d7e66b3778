"""You never count past 1. To find one tour a search may stop; to count them, what must it do after it
has found one?"""

import _knight


def count_tours(rows, cols, start):
    return 1 if _knight.find_tour(rows, cols, start) else 0
