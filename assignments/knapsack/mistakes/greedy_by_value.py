"""The most valuable item can crowd out several others that are worth more together. Does your
code ever try leaving out an item that fits?"""


def _pack(values, weights, capacity):
    taken = []
    for item in sorted(range(len(values)), key=lambda item: -values[item]):
        if weights[item] <= capacity:
            capacity -= weights[item]
            taken.append(item)
    return taken


def best_value(values, weights, capacity):
    return sum(values[item] for item in _pack(values, weights, capacity))


def best_items(values, weights, capacity):
    return _pack(values, weights, capacity)
