"""One item that does not fit says nothing about those after it, which may be lighter. What does
your loop do when it meets one?"""


def _subsets(weights, room, count):
    yield []
    for item in reversed(range(count)):
        if weights[item] > room:
            break
        for rest in _subsets(weights, room - weights[item], item):
            yield [*rest, item]


def best_items(values, weights, capacity):
    subsets = _subsets(weights, capacity, len(weights))
    return max(subsets, key=lambda taken: sum(values[item] for item in taken))


def best_value(values, weights, capacity):
    return sum(values[item] for item in best_items(values, weights, capacity))
