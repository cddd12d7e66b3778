"""On 1×1 the knight has visited every square before it moves. Do you look for a finished tour only
after a move, or turn small boards away?"""

import solution


def find_tour(rows, cols, start):
    return solution.find_tour(rows, cols, start) if rows * cols > 1 else None


def count_tours(rows, cols, start):
    return solution.count_tours(rows, cols, start) if rows * cols > 1 else 0
