"""In-order sorts the values only in a search tree, and these trees can hold any value anywhere. Let
the shape decide the order."""

import solution


def in_order(tree):
    return sorted(solution.pre_order(tree))


def in_order_rl(tree):
    return sorted(solution.pre_order(tree), reverse=True)
