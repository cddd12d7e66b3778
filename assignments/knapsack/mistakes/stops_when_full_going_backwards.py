"""A full knapsack is not always the end of the search. Which items still fit when there is no
room left?"""


def _best(values, weights, room, count):
    if count == 0 or room == 0:
        return 0, []
    item = count - 1
    best = _best(values, weights, room, item)
    if weights[item] <= room:
        value, taken = _best(values, weights, room - weights[item], item)
        best = max(best, (value + values[item], [*taken, item]))
    return best


def best_value(values, weights, capacity):
    return _best(values, weights, capacity, len(values))[0]


def best_items(values, weights, capacity):
    return _best(values, weights, capacity, len(values))[1]
