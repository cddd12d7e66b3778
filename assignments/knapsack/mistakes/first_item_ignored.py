"""Your search seems to miss one item. Does it ever make a decision about index 0?"""

import solution


def best_value(values, weights, capacity):
    return solution.best_value(values[1:], weights[1:], capacity)


def best_items(values, weights, capacity):
    return [item + 1 for item in solution.best_items(values[1:], weights[1:], capacity)]
