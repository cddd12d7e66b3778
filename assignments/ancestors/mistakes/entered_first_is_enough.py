"""The walk enters u before v if u is above v, but also if u is left of v. What tells those two
apart?"""

import solution


def is_ancestor(pre, post, u, v):
    return pre[u] <= pre[v]


def ancestor_queries(children, root, queries):
    pre, post = solution.pre_marks(children, root), solution.post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]


def is_left_of(pre, post, u, v):
    return pre[u] < pre[v]
