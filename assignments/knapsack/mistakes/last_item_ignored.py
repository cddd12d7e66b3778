"""Your search seems to end one item early. Which is the last index that it makes a decision
about?"""

import solution


def best_value(values, weights, capacity):
    return solution.best_value(values[:-1], weights[:-1], capacity)


def best_items(values, weights, capacity):
    return solution.best_items(values[:-1], weights[:-1], capacity)


def decision_nodes(weights, capacity):
    return solution.decision_nodes(weights[:-1], capacity)


def subset_nodes(weights, capacity):
    return solution.subset_nodes(weights[:-1], capacity)
