"""Best-first search, with the fractional bound on items sorted by value per unit of weight."""

import heapq
from fractions import Fraction


def best_items(values, weights, capacity):
    free = [item for item, weight in enumerate(weights) if weight == 0]
    order = [item for item, weight in enumerate(weights) if weight > 0]
    order.sort(key=lambda item: Fraction(values[item], weights[item]), reverse=True)

    def node(decided, room, worth, taken):
        bound, left = worth, room
        for item in order[decided:]:
            if weights[item] > left:
                bound += values[item] * left // weights[item]
                break
            bound, left = bound + values[item], left - weights[item]
        return -bound, -decided, room, worth, taken

    heap = [node(0, capacity, 0, free)]
    while True:
        _, depth, room, worth, taken = heapq.heappop(heap)
        if -depth == len(order):
            return iter(taken)
        item = order[-depth]
        heapq.heappush(heap, node(1 - depth, room, worth, taken))
        if weights[item] <= room:
            taking = node(1 - depth, room - weights[item], worth + values[item], taken + [item])
            heapq.heappush(heap, taking)


def best_value(values, weights, capacity):
    return sum(values[item] for item in best_items(values, weights, capacity))
