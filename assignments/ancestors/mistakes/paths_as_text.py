"""You compare paths written as text. Does "1" begin the path of child 10 as well as of child 1?"""


def ancestor_queries(children, root, queries):
    path, waiting = {root: ""}, [root]
    for node in waiting:
        for position, child in enumerate(children[node]):
            path[child] = path[node] + str(position)
            waiting.append(child)
    return [path[v].startswith(path[u]) for u, v in queries]
