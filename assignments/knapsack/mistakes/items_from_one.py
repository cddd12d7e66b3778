"""Items count from 0. What do you call the first one?"""

import solution


def best_items(values, weights, capacity):
    return [item + 1 for item in solution.best_items(values, weights, capacity)]
