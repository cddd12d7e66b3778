"""Each comparison of marks leaves two relations possible. Is it enough for one of your two tests to
hold?"""

import solution


def is_ancestor(pre, post, u, v):
    return pre[u] <= pre[v] or post[u] >= post[v]


def ancestor_queries(children, root, queries):
    pre, post = solution.pre_marks(children, root), solution.post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]


def is_left_of(pre, post, u, v):
    return pre[u] < pre[v] or post[u] < post[v]
