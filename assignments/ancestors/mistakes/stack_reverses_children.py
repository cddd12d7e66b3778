"""Your walk takes the last child first. If you push several nodes on a stack, which comes off
first?"""


def pre_marks(children, root):
    order, stack = [], [root]
    while stack:
        order.append(stack.pop())
        stack += children[order[-1]]
    return [order.index(node) + 1 for node in range(len(children))]
