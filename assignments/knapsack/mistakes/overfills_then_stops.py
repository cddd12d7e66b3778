"""Your search notices that the knapsack is overfull only after it has counted that step. When
should the weight be tested?"""


def best_value(values, weights, capacity):
    if not values or capacity < 0:
        return 0
    taking = values[0] + best_value(values[1:], weights[1:], capacity - weights[0])
    return max(taking, best_value(values[1:], weights[1:], capacity))


def decision_nodes(weights, capacity):
    if not weights or capacity < 0:
        return 1
    taking = decision_nodes(weights[1:], capacity - weights[0])
    return 1 + taking + decision_nodes(weights[1:], capacity)


def subset_nodes(weights, capacity):
    if capacity < 0:
        return 1
    return 1 + sum(subset_nodes(weights[i + 1 :], capacity - w) for i, w in enumerate(weights))
