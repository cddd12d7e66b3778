"""An item that can never be taken still has its level in the first graph. Which decision is left
for it?"""

import solution


def decision_nodes(weights, capacity):
    return solution.decision_nodes([weight for weight in weights if weight <= capacity], capacity)
