"""Two different selections can weigh the same, and each is a node of its own. Does a set or a
cache of yours merge them?"""


def _levels(weights, capacity):
    loads = {0}
    yield loads
    for weight in weights:
        loads = loads | {load + weight for load in loads if load + weight <= capacity}
        yield loads


def decision_nodes(weights, capacity):
    return sum(map(len, _levels(weights, capacity)))


def subset_nodes(weights, capacity):
    return max(map(len, _levels(weights, capacity)))
