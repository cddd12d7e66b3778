"""Taking nothing is a selection too, and sometimes the best. What is your best selection before
the search has improved on it?"""

import solution


def best_items(values, weights, capacity):
    return solution.best_items(values, weights, capacity) or None
