"""Marks count from 1, but nodes count from 0. At which index are u's marks?"""

import solution


def is_ancestor(pre, post, u, v):
    return pre[u - 1] <= pre[v - 1] and post[u - 1] >= post[v - 1]


def ancestor_queries(children, root, queries):
    pre, post = solution.pre_marks(children, root), solution.post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]


def is_left_of(pre, post, u, v):
    return pre[u - 1] < pre[v - 1] and post[u - 1] < post[v - 1]
