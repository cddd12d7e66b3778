"""Node 0 can be anywhere in the tree. Python counts 0 as false: how does your climb know that it
has passed the root?"""


def _reaches(parent, u, v):
    while v != u and parent.get(v):
        v = parent[v]
    return v == u


def ancestor_queries(children, root, queries):
    parent = {child: node for node, row in enumerate(children) for child in row}
    return [_reaches(parent, u, v) for u, v in queries]
