def best_value(values, weights, capacity):
    return sum(values[i] for i in best_items(values, weights, capacity))


def best_items(values, weights, capacity):
    def ratio(i):
        return values[i] / weights[i] if weights[i] else float("inf")

    # The best bargains go in first.
    taken = []
    for i in sorted(range(len(values)), key=ratio, reverse=True):
        if weights[i] <= capacity:
            taken.append(i)
            capacity -= weights[i]
    return taken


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
