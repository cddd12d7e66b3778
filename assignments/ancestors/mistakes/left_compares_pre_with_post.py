"""Pre marks and post marks come from two separate counts, so a node's pair is not an interval of
time. Does it mean anything to compare a pre mark with a post mark?"""


def is_left_of(pre, post, u, v):
    return u != v and post[u] < pre[v]
