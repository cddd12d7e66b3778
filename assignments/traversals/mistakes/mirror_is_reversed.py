"""Reading an order backwards does swap left with right. What else does it change, about when a
node's own value comes?"""

import solution


def pre_order_rl(tree):
    return solution.pre_order(tree)[::-1]


def post_order_rl(tree):
    return solution.post_order(tree)[::-1]
