def best_value(values, weights, capacity):
    return sum(values[i] for i in best_items(values, weights, capacity))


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


def count_from(weights, i, room):
    if i > len(weights):
        return 1
    nodes = 1 + count_from(weights, i + 1, room)
    if weights[i] <= room:
        nodes += count_from(weights, i + 1, room - weights[i])
    return nodes


def decision_nodes(weights, capacity):
    return count_from(weights, 0, capacity)


def subset_nodes(weights, capacity):
    nodes = 1
    for i, weight in enumerate(weights):
        if weight <= capacity:
            nodes += subset_nodes(weights[i + 1:], capacity - weight)
    return nodes
