"""The walk leaves a node after all that is below it, but also after all that is to its left. What
tells those two apart?"""

import solution


def is_ancestor(pre, post, u, v):
    return post[u] >= post[v]


def ancestor_queries(children, root, queries):
    pre, post = solution.pre_marks(children, root), solution.post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]


def is_left_of(pre, post, u, v):
    return post[u] < post[v]
