"""Right comes before left at every node, not only at the root. Which function traverses your
subtrees?"""

import solution


def pre_order_rl(tree):
    if tree is None:
        return []
    left, value, right = tree
    return [value] + solution.pre_order(right) + solution.pre_order(left)


def in_order_rl(tree):
    if tree is None:
        return []
    left, value, right = tree
    return solution.in_order(right) + [value] + solution.in_order(left)


def post_order_rl(tree):
    if tree is None:
        return []
    left, value, right = tree
    return solution.post_order(right) + solution.post_order(left) + [value]
