"""An item that fits gives you two choices, not one. Do you explore both, and compare them?"""


def best_value(values, weights, capacity):
    if not values:
        return 0
    if weights[0] <= capacity:
        return values[0] + best_value(values[1:], weights[1:], capacity - weights[0])
    return best_value(values[1:], weights[1:], capacity)


def decision_nodes(weights, capacity):
    if not weights:
        return 1
    if weights[0] <= capacity:
        return 1 + decision_nodes(weights[1:], capacity - weights[0])
    return 1 + decision_nodes(weights[1:], capacity)
