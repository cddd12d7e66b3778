"""A tree need not be balanced: all its nodes can make a single chain. Does your code assume a
greatest depth?"""


def _reaches(parent, u, v):
    for _ in range(32):
        if v == u:
            return True
        v = parent.get(v)
    return False


def ancestor_queries(children, root, queries):
    parent = {child: node for node, row in enumerate(children) for child in row}
    return [_reaches(parent, u, v) for u, v in queries]
