"""An explicit stack, over items that it pops from its arguments."""

from collections import deque


def _leaves(values, weights, capacity):
    items = []
    while values:
        items.append((len(values) - 1, values.pop(), weights.pop()))
    stack = [(0, capacity, 0, ())]
    while stack:
        decided, room, worth, taken = stack.pop()
        if decided == len(items):
            yield worth, taken
            continue
        item, value, weight = items[decided]
        stack.append((decided + 1, room, worth, taken))
        if weight <= room:
            stack.append((decided + 1, room - weight, worth + value, (*taken, item)))


def best_value(values, weights, capacity):
    return max(_leaves(values, weights, capacity))[0]


def best_items(values, weights, capacity):
    return deque(max(_leaves(values, weights, capacity))[1])
