"""You list the tree one level at a time, but pre-order finishes one subtree before it starts the
other. Which of the waiting subtrees do you take next?"""


def _walk(tree, first, second):
    values, waiting = [], [tree]
    while waiting:
        if node := waiting.pop(0):
            values.append(node[1])
            waiting += [node[first], node[second]]
    return values


def pre_order(tree):
    return _walk(tree, 0, 2)


def pre_order_rl(tree):
    return _walk(tree, 2, 0)
