"""Pre marks and post marks come from two separate counts, so a node's pair is not an interval of
time. Does it mean anything to compare a pre mark with a post mark?"""

import solution


def is_ancestor(pre, post, u, v):
    return pre[u] <= pre[v] <= post[v] <= post[u]


def ancestor_queries(children, root, queries):
    pre, post = solution.pre_marks(children, root), solution.post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]


def is_left_of(pre, post, u, v):
    return post[u] < pre[v]
