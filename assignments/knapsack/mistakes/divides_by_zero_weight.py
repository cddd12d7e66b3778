"""An item may weigh nothing. What is its value per unit of weight then, and where does it belong
in your order?"""

import solution


def best_value(values, weights, capacity):
    order = sorted(range(len(values)), key=lambda item: -values[item] / weights[item])
    return solution.best_value([values[i] for i in order], [weights[i] for i in order], capacity)


def best_items(values, weights, capacity):
    order = sorted(range(len(values)), key=lambda item: -values[item] / weights[item])
    taken = solution.best_items([values[i] for i in order], [weights[i] for i in order], capacity)
    return [order[position] for position in taken]
