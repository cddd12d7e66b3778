"""Reads a node's children from the beginning each time that it returns to the node."""


def ancestor_queries(children, root, queries):
    pre, post, path = {root: 0}, {}, [root]
    while path:
        child = next((child for child in children[path[-1]] if child not in pre), None)
        if child is None:
            post[path.pop()] = len(post)
        else:
            pre[child] = len(pre)
            path.append(child)
    return [pre[u] <= pre[v] and post[u] >= post[v] for u, v in queries]
