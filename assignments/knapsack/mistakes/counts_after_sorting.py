"""The first graph decides item 0 first, then item 1, and so on. Would it have the same shape with
the items in another order?"""

import solution


def decision_nodes(weights, capacity):
    return solution.decision_nodes(sorted(weights), capacity)
