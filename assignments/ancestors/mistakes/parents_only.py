"""A parent's parent is an ancestor too, and so on up to the root. How far up do you look?"""


def _reaches(parent, u, v):
    return u in (v, parent.get(v))


def ancestor_queries(children, root, queries):
    parent = {child: node for node, row in enumerate(children) for child in row}
    return [_reaches(parent, u, v) for u, v in queries]
