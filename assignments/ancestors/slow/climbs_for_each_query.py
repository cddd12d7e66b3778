"""Follows parents from v for each query, which is quadratic on a deep tree."""


def ancestor_queries(children, root, queries):
    parent = [None] * len(children)
    for node, row in enumerate(children):
        for child in row:
            parent[child] = node
    answers = []
    for u, v in queries:
        while v != u and v != root:
            v = parent[v]
        answers.append(v == u)
    return answers
