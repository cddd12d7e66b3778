"""Two items can have the same weight, or the same value, and still be two items. Do you tell them
apart by index, or by what they hold?"""

import solution


def best_value(values, weights, capacity):
    value_of = dict(zip(weights, values))
    return solution.best_value(list(value_of.values()), list(value_of), capacity)


def best_items(values, weights, capacity):
    return [values.index(values[item]) for item in solution.best_items(values, weights, capacity)]


def subset_nodes(weights, capacity):
    subsets = {()}
    for weight in sorted(weights):
        subsets |= {(*subset, weight) for subset in subsets if sum(subset) + weight <= capacity}
    return len(subsets)
