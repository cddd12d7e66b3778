"""Marks the tree once, but copies each subtree's order into that of the level above."""


def _pre_order(children, node):
    order = [node]
    for child in children[node]:
        order += _pre_order(children, child)
    return order


def _post_order(children, node):
    order = []
    for child in children[node]:
        order += _post_order(children, child)
    order.append(node)
    return order


def ancestor_queries(children, root, queries):
    pre = {node: mark for mark, node in enumerate(_pre_order(children, root))}
    post = {node: mark for mark, node in enumerate(_post_order(children, root))}
    return [pre[u] <= pre[v] and post[u] >= post[v] for u, v in queries]
