"""The walk enters an ancestor before its descendants. Does it also leave it before them?"""

import solution


def is_ancestor(pre, post, u, v):
    return pre[u] <= pre[v] and post[u] <= post[v]


def ancestor_queries(children, root, queries):
    pre, post = solution.pre_marks(children, root), solution.post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]
