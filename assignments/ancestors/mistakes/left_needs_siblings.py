"""Two nodes need not have the same parent for one to be left of the other. Read the definition
again: which nodes have to be siblings?"""


def _above(pre, post, v):
    return [u for u in range(len(pre)) if pre[u] < pre[v] and post[u] > post[v]]


def is_left_of(pre, post, u, v):
    return _above(pre, post, u) == _above(pre, post, v) and pre[u] < pre[v]
