"""A selection may leave room to spare. Which selections does your code count as finished?"""


def best_value(values, weights, capacity):
    best = {0: 0}
    for value, weight in zip(values, weights):
        for load, worth in list(best.items()):
            if load + weight <= capacity:
                best[load + weight] = max(best.get(load + weight, 0), worth + value)
    return best.get(capacity, 0)


def subset_nodes(weights, capacity):
    if capacity < 0:
        return 0
    if not weights:
        return int(capacity == 0)
    return subset_nodes(weights[1:], capacity) + subset_nodes(weights[1:], capacity - weights[0])
