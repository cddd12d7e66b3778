def best_value(values, weights, capacity):
    return sum(values[i] for i in best_items(values, weights, capacity))


def best_items(values, weights, capacity):
    best = [(0, [])] * (capacity + 1)
    for i, (value, weight) in enumerate(zip(values, weights)):
        for room in range(capacity, weight - 1, -1):
            worth, items = best[room - weight]
            if worth + value > best[room][0]:
                best[room] = (worth + value, items + [i])
    return best[capacity][1]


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
