"""Lists all 2^n subsets, and only then asks which fit."""

from itertools import combinations


def _best(values, weights, capacity):
    items = range(len(values))
    subsets = (subset for size in range(len(items) + 1) for subset in combinations(items, size))
    fitting = (subset for subset in subsets if sum(weights[i] for i in subset) <= capacity)
    return max(fitting, key=lambda subset: sum(values[i] for i in subset))


def best_value(values, weights, capacity):
    return sum(values[item] for item in _best(values, weights, capacity))


def best_items(values, weights, capacity):
    return _best(values, weights, capacity)
