"""Your order is right at the root, but further down each value comes before its subtrees. Which
function do your recursive calls name?"""

import solution


def in_order(tree):
    if tree is None:
        return []
    left, value, right = tree
    return solution.pre_order(left) + [value] + solution.pre_order(right)


def post_order(tree):
    if tree is None:
        return []
    left, value, right = tree
    return solution.pre_order(left) + solution.pre_order(right) + [value]


def in_order_rl(tree):
    if tree is None:
        return []
    left, value, right = tree
    return solution.pre_order_rl(right) + [value] + solution.pre_order_rl(left)


def post_order_rl(tree):
    if tree is None:
        return []
    left, value, right = tree
    return solution.pre_order_rl(right) + solution.pre_order_rl(left) + [value]
