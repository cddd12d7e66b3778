"""The indices must refer to the items as they were given. Did you reorder the items on the way?"""

import solution


def best_items(values, weights, capacity):
    items = sorted(zip(weights, values))
    return solution.best_items([v for _, v in items], [w for w, _ in items], capacity)
