"""The root is an ancestor of every node. When your climb gets there, does it stop before or after
comparing it with u?"""


def _reaches(parent, u, v):
    while v in parent:
        if v == u:
            return True
        v = parent[v]
    return False


def ancestor_queries(children, root, queries):
    parent = {child: node for node, row in enumerate(children) for child in row}
    return [_reaches(parent, u, v) for u, v in queries]
