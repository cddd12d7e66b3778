"""Dynamic programming with a column for every capacity."""


def _table(values, weights, capacity):
    table = [[0] * (capacity + 1)]
    for value, weight in zip(values, weights):
        above = table[-1]
        table.append([
            max(above[room], value + above[room - weight]) if weight <= room else above[room]
            for room in range(capacity + 1)
        ])
    return table


def best_value(values, weights, capacity):
    return _table(values, weights, capacity)[-1][capacity]


def best_items(values, weights, capacity):
    table = _table(values, weights, capacity)
    taken = []
    for item in reversed(range(len(values))):
        if table[item + 1][capacity] != table[item][capacity]:
            taken.append(item)
            capacity -= weights[item]
    return taken
