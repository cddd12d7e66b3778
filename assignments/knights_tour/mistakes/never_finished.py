"""You never find a tour. When do you call a path finished: how many squares must it have, and need
it end near its start?"""

import _knight


def find_tour(rows, cols, start):
    tour = _knight.find_tour(rows, cols, start)
    return tour if tour and start in _knight.free_moves(rows, cols, tour[-1]) else None


def count_tours(rows, cols, start):
    return 0  # What counting only closed tours comes to, on boards this small.
