"""A node's own value is listed whether or not it has a subtree to go before it. Is that line inside
a test where it does not belong?"""


def _walk(tree, first, second):
    values = []
    if tree is not None:
        if tree[first] is not None:
            values += _walk(tree[first], first, second)
            values.append(tree[1])
        values += _walk(tree[second], first, second)
    return values


def in_order(tree):
    return _walk(tree, 0, 2)


def in_order_rl(tree):
    return _walk(tree, 2, 0)
