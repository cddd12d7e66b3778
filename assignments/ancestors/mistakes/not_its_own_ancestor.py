"""A node is its own ancestor. What does your test say when u and v are the same node?"""

import solution


def is_ancestor(pre, post, u, v):
    return pre[u] < pre[v] and post[u] > post[v]


def ancestor_queries(children, root, queries):
    pre, post = solution.pre_marks(children, root), solution.post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]
