"""Backtracking that copies its whole state, and adds everything up again, at every node."""

import copy


def _total(amounts, decisions):
    total = 0
    for item in range(len(decisions)):
        if decisions[item] == 1:
            total = total + amounts[item]
    return total


def _visit(weights, capacity, decisions, nodes):
    if _total(weights, decisions) > capacity:
        return nodes
    nodes.append(decisions)
    if len(decisions) < len(weights):
        for decision in [1, 0]:
            longer = copy.copy(decisions)
            longer.append(decision)
            _visit(list(weights), capacity, longer, nodes)
    return nodes


def best_value(values, weights, capacity):
    return float(max([_total(values, node) for node in _visit(weights, capacity, [], [])]))


def best_items(values, weights, capacity):
    nodes = _visit(weights, capacity, [], [])
    nodes.sort(key=lambda node: _total(values, node))
    return {item for item, decision in enumerate(nodes[-1]) if decision == 1}


def decision_nodes(weights, capacity):
    return len(_visit(weights, capacity, [], []))


def subset_nodes(weights, capacity):
    return len([node for node in _visit(weights, capacity, [], []) if len(node) == len(weights)])
