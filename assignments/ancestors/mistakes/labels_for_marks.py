"""A node's label says nothing about its place in the tree. Do you compare u with v, where you mean
to compare their marks?"""

import solution


def is_ancestor(pre, post, u, v):
    return u <= v and post[u] >= post[v]


def ancestor_queries(children, root, queries):
    pre, post = solution.pre_marks(children, root), solution.post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]


def is_left_of(pre, post, u, v):
    return u < v and post[u] < post[v]
