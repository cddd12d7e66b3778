from itertools import combinations


def best_value(values, weights, capacity):
    return sum(values[i] for i in best_items(values, weights, capacity))


def best_items(values, weights, capacity):
    best_worth, best = 0, ()
    for size in range(len(values) + 1):
        for items in combinations(range(len(values)), size):
            worth = sum(values[i] for i in items)
            if sum(weights[i] for i in items) <= capacity and worth > best_worth:
                best_worth, best = worth, items
    return list(best)


def decision_nodes(weights, capacity):
    if not weights:
        return 1
    nodes = 1 + decision_nodes(weights[1:], capacity)
    if weights[0] <= capacity:
        nodes += decision_nodes(weights[1:], capacity - weights[0])
    return nodes


def subset_nodes(weights, capacity):
    nodes = 1
    for i, weight in enumerate(weights):
        if weight <= capacity:
            nodes += subset_nodes(weights[i + 1:], capacity - weight)
    return nodes
