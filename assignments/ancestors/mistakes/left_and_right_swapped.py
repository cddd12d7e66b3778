"""You answer whether v is left of u. Which of the two does the walk reach first?"""


def is_left_of(pre, post, u, v):
    return pre[u] > pre[v] and post[u] > post[v]
