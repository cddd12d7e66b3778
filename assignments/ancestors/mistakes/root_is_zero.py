"""The root need not be node 0. Where does your walk begin?"""


def _walk(children, node, entered, left):
    entered.append(node)
    for child in children[node]:
        _walk(children, child, entered, left)
    left.append(node)
    return entered, left


def _marks(order, size):
    return [order.index(node) + 1 if node in order else 0 for node in range(size)]


def pre_marks(children, root):
    return _marks(_walk(children, 0, [], [])[0], len(children))


def post_marks(children, root):
    return _marks(_walk(children, 0, [], [])[1], len(children))


def ancestor_queries(children, root, queries):
    pre, post = pre_marks(children, root), post_marks(children, root)
    return [pre[u] <= pre[v] and post[u] >= post[v] for u, v in queries]
