"""The search starts somewhere, before any item is taken or left. Is that node in your count?"""

import solution


def decision_nodes(weights, capacity):
    return solution.decision_nodes(weights, capacity) - 1


def subset_nodes(weights, capacity):
    return solution.subset_nodes(weights, capacity) - 1
