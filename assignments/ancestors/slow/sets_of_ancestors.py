"""Stores every node's ancestors, which takes quadratic space on a deep tree."""


def ancestor_queries(children, root, queries):
    ancestors, order = {root: {root}}, [root]
    for node in order:
        for child in children[node]:
            ancestors[child] = ancestors[node] | {child}
            order.append(child)
    return [u in ancestors[v] for u, v in queries]
