"""On 1×1 the knight has visited every square before it moves. Do you look for a finished tour only
after a move, or turn small boards away?"""

import _knight


def find_tour(rows, cols, start):
    return _knight.find_tour(rows, cols, start) if rows * cols > 1 else None


def count_tours(rows, cols, start):
    return _knight.count_tours(rows, cols, start) if rows * cols > 1 else 0
