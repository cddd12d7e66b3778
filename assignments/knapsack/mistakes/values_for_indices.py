"""The answer says which items to take, not what they are worth. What names an item?"""

import solution


def best_items(values, weights, capacity):
    return [values[item] for item in solution.best_items(values, weights, capacity)]
