"""To be left of each other, two nodes must be under different children of some node. Can that be so
when u and v are the same?"""


def is_left_of(pre, post, u, v):
    return pre[u] <= pre[v] and post[u] <= post[v]
