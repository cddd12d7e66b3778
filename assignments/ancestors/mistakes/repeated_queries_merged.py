"""Every query gets an answer of its own, in its place, even if it was asked before. Do you keep
them in a dict or a set?"""

import solution


def ancestor_queries(children, root, queries):
    return solution.ancestor_queries(children, root, list(dict.fromkeys(queries)))
