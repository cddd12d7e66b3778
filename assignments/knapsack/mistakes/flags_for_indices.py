"""The answer lists the indices of the items taken. It is not a 0 or a 1 for every item."""

import solution


def best_items(values, weights, capacity):
    taken = solution.best_items(values, weights, capacity)
    return [int(item in taken) for item in range(len(values))]
