"""Two different subtrees can be equal, and then `==`, `in` and sets cannot tell them apart. How do
you know that you have finished this one, and not its twin?"""


def _walk(tree, first, second):
    values, stack, finished = [], [], None
    while tree or stack:
        if tree:
            stack.append(tree)
            tree = tree[first]
        elif stack[-1][second] and stack[-1][second] != finished:
            tree = stack[-1][second]
        else:
            finished = stack.pop()
            values.append(finished[1])
    return values


def post_order(tree):
    return _walk(tree, 0, 2)


def post_order_rl(tree):
    return _walk(tree, 2, 0)
