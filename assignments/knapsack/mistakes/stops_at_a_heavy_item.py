"""One item that does not fit says nothing about those after it, which may be lighter. What does
your loop do when it meets one?"""


def _subsets(weights, room, first=0):
    yield []
    for item in range(first, len(weights)):
        if weights[item] > room:
            break
        for rest in _subsets(weights, room - weights[item], item + 1):
            yield [item, *rest]


def best_value(values, weights, capacity):
    return max(sum(values[item] for item in taken) for taken in _subsets(weights, capacity))


def best_items(values, weights, capacity):
    return max(_subsets(weights, capacity), key=lambda taken: sum(values[item] for item in taken))


def subset_nodes(weights, capacity):
    return sum(1 for _ in _subsets(weights, capacity))
