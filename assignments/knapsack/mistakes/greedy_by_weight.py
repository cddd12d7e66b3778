"""The most items are not always the most value: one heavy item can be worth more than several
light ones. Does your code ever try leaving out an item that fits?"""


def _pack(weights, capacity):
    taken = []
    for item in sorted(range(len(weights)), key=lambda item: weights[item]):
        if weights[item] <= capacity:
            capacity -= weights[item]
            taken.append(item)
    return taken


def best_value(values, weights, capacity):
    return sum(values[item] for item in _pack(weights, capacity))


def best_items(values, weights, capacity):
    return _pack(weights, capacity)
