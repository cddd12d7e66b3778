"""Searches all that is under u for each query."""


def _is_under(children, u, v):
    waiting = [u]
    while waiting:
        if (node := waiting.pop()) == v:
            return True
        waiting += children[node]
    return False


def ancestor_queries(children, root, queries):
    return [_is_under(children, u, v) for u, v in queries]
