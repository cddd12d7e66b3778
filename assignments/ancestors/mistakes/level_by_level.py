"""You number the tree one level at a time, but pre-order finishes all that is under a child before
it starts on the next. Which of the waiting nodes do you take first?"""


def pre_marks(children, root):
    order = [root]
    for node in order:
        order += children[node]
    return [order.index(node) + 1 for node in range(len(children))]
