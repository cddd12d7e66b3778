def best_value(values, weights, capacity):
    best, i = 0, 0
    while i < len(values):
        if weights[i] <= capacity:
            rest = best_value(values[i + 1:], weights[i + 1:], capacity - weights[i])
            best = max(best, values[i] + rest)
            i += 1
    return best


def best_items(values, weights, capacity):
    def search(first, room):
        best_worth, best = 0, []
        for i in range(first, len(values)):
            if weights[i] <= room:
                worth, items = search(i + 1, room - weights[i])
                if worth + values[i] > best_worth:
                    best_worth, best = worth + values[i], [i] + items
        return best_worth, best

    return search(0, capacity)[1]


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
