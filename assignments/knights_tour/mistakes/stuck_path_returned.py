"""You return the path even when the knight is stuck with squares still to visit. How can you tell a
dead end from a finished tour?"""

import _knight


def find_tour(rows, cols, start):
    return _knight.greedy_walk(rows, cols, start)


def large_tour(rows, cols):
    return _knight.greedy_walk(rows, cols, (0, 0))
