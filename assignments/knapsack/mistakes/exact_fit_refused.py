"""The total weight may be at most the capacity. What does your test say about an item that fills
the remaining room exactly?"""


def _best(values, weights, room, item=0):
    if item == len(values):
        return 0, []
    best = _best(values, weights, room, item + 1)
    if weights[item] < room:
        value, taken = _best(values, weights, room - weights[item], item + 1)
        best = max(best, (value + values[item], [item, *taken]))
    return best


def best_value(values, weights, capacity):
    return _best(values, weights, capacity)[0]


def best_items(values, weights, capacity):
    return _best(values, weights, capacity)[1]


def decision_nodes(weights, capacity):
    if not weights:
        return 1
    taking = decision_nodes(weights[1:], capacity - weights[0]) if weights[0] < capacity else 0
    return 1 + taking + decision_nodes(weights[1:], capacity)


def subset_nodes(weights, capacity):
    if not weights:
        return 1
    taking = subset_nodes(weights[1:], capacity - weights[0]) if weights[0] < capacity else 0
    return taking + subset_nodes(weights[1:], capacity)
