"""A subset is the same whichever of its items went in first. Along how many paths does your search
reach items 0 and 1 together?"""

from math import factorial


def subset_nodes(weights, capacity):
    subsets = [(0, 0)]
    for weight in weights:
        subsets += [(size + 1, load + weight) for size, load in subsets if load + weight <= capacity]
    return sum(factorial(size) for size, _ in subsets)
