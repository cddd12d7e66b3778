"""Only what fits is in the graph. Does your count depend on the capacity?"""


def decision_nodes(weights, capacity):
    return 2 ** (len(weights) + 1) - 1


def subset_nodes(weights, capacity):
    return 2 ** len(weights)
