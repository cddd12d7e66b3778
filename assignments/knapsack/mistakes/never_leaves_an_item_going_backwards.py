"""An item that fits gives you two choices, not one. Do you explore both, and compare them?"""


def best_items(values, weights, capacity):
    taken = []
    for item in reversed(range(len(values))):
        if weights[item] <= capacity:
            taken.append(item)
            capacity -= weights[item]
    return taken


def best_value(values, weights, capacity):
    return sum(values[item] for item in best_items(values, weights, capacity))
