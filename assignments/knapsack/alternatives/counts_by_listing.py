"""Counts by listing every sequence and every subset, whether it fits or not."""

from itertools import product


def decision_nodes(weights, capacity):
    count = 0
    for length in range(len(weights) + 1):
        for decisions in product([0, 1], repeat=length):
            if sum(decisions[item] * weights[item] for item in range(length)) <= capacity:
                count += 1
    return count


def subset_nodes(weights, capacity):
    count = 0
    for mask in range(2 ** len(weights)):
        taken = [item for item in range(len(weights)) if mask >> item & 1]
        if sum(weights[item] for item in taken) <= capacity:
            count += 1
    return count
