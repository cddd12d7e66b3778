"""If neither node is an ancestor of the other, one of them is on the left. How do you know that it
is u?"""


def is_left_of(pre, post, u, v):
    return (pre[u] - pre[v]) * (post[u] - post[v]) > 0
