"""Every node counts, not only those at which the search can go no further. What does a node add
for itself, besides what its children report?"""


def decision_nodes(weights, capacity):
    if not weights:
        return 1
    taking = decision_nodes(weights[1:], capacity - weights[0]) if weights[0] <= capacity else 0
    return taking + decision_nodes(weights[1:], capacity)


def subset_nodes(weights, capacity):
    fitting = [item for item, weight in enumerate(weights) if weight <= capacity]
    return sum(subset_nodes(weights[i + 1 :], capacity - weights[i]) for i in fitting) or 1
