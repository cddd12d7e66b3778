def best_value(values, weights, capacity):
    return sum(values[i] for i in best_items(values, weights, capacity))


def best_items(values, weights, capacity):
    items = [(v / w if w else float("inf"), i) for i, (v, w) in enumerate(zip(values, weights))]
    items.sort(key=lambda item: -item[0])
    bag, load = [], 0
    for _, i in items:
        if load + weights[i] <= capacity:
            bag.append(i)
            load += weights[i]
    return bag


def decision_nodes(weights, capacity):
    if not weights:
        return 1
    nodes = 1 + decision_nodes(weights[1:], capacity)
    if weights[0] <= capacity:
        nodes += decision_nodes(weights[1:], capacity - weights[0])
    return nodes


def subset_nodes(weights, capacity):
    nodes = 0
    for i, weight in enumerate(weights):
        if weight <= capacity:
            nodes += 1 + subset_nodes(weights[i + 1:], capacity - weight)
    return nodes
