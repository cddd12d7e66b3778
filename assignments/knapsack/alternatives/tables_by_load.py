"""Dynamic programming over the total weights that occur, with no search."""

from collections import Counter


def _best(values, weights, capacity):
    best = {0: (0, ())}
    for item, (value, weight) in enumerate(zip(values, weights)):
        for load, (worth, taken) in list(best.items()):
            if load + weight <= capacity:
                longer = worth + value, (item, *taken)
                best[load + weight] = max(longer, best.get(load + weight, longer))
    return max(best.values())


def _level_sizes(weights, capacity):
    ways = Counter([0])
    yield 1
    for weight in weights:
        ways += {load + weight: n for load, n in ways.items() if load + weight <= capacity}
        yield ways.total()


def best_value(values, weights, capacity):
    return _best(values, weights, capacity)[0]


def best_items(values, weights, capacity):
    return _best(values, weights, capacity)[1]


def decision_nodes(weights, capacity):
    return sum(_level_sizes(weights, capacity))


def subset_nodes(weights, capacity):
    return list(_level_sizes(weights, capacity))[-1]
