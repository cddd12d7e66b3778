"""Different nodes are getting the same mark. An int passed to a function is not changed by what
the function does with it: how does a call learn how far the one before it counted?"""


def pre_marks(children, root):
    marks = [0] * len(children)

    def visit(node, clock):
        marks[node] = clock
        for child in children[node]:
            visit(child, clock + 1)

    visit(root, 1)
    return marks


def post_marks(children, root):
    marks = [0] * len(children)

    def visit(node, clock):
        for child in children[node]:
            visit(child, clock)
            clock += 1
        marks[node] = clock

    visit(root, 1)
    return marks


def ancestor_queries(children, root, queries):
    pre, post = pre_marks(children, root), post_marks(children, root)
    return [pre[u] <= pre[v] and post[u] >= post[v] for u, v in queries]
