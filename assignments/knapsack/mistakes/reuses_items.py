"""Each item can be taken at most once. After you take one, can the next step, or the next cell
of your table, take it again?"""


def _table(values, weights, capacity):
    best = [(0, ())] * (capacity + 1)
    for item, (value, weight) in enumerate(zip(values, weights)):
        for room in range(weight, capacity + 1):
            worth, taken = best[room - weight]
            if worth + value > best[room][0]:
                best[room] = worth + value, (*taken, item)
    return best[capacity]


def best_value(values, weights, capacity):
    return _table(values, weights, capacity)[0]


def best_items(values, weights, capacity):
    return _table(values, weights, capacity)[1]
