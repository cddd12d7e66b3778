"""You answer whether v is an ancestor of u. Which of the two should be nearer the root?"""

import solution


def is_ancestor(pre, post, u, v):
    return pre[v] <= pre[u] and post[v] >= post[u]


def ancestor_queries(children, root, queries):
    pre, post = solution.pre_marks(children, root), solution.post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]
