"""Your table has no place for the largest capacity. How many different amounts of room are there,
from 0 to 1,000?"""


def best_value(values, weights, capacity):
    best = [0] * 1000
    for value, weight in zip(values, weights):
        for room in range(capacity, weight - 1, -1):
            best[room] = max(best[room], value + best[room - weight])
    return best[capacity]
