"""The item with the most value per unit of weight is not always in the best selection: it can
leave a gap that nothing fills. Does your code ever try leaving out an item that fits?"""


def _pack(values, weights, capacity):
    def ratio(item):
        return values[item] / weights[item] if weights[item] else float("inf")

    taken = []
    for item in sorted(range(len(values)), key=ratio, reverse=True):
        if weights[item] <= capacity:
            capacity -= weights[item]
            taken.append(item)
    return taken


def best_value(values, weights, capacity):
    return sum(values[item] for item in _pack(values, weights, capacity))


def best_items(values, weights, capacity):
    return _pack(values, weights, capacity)
