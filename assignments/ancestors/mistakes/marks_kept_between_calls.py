"""Prepare once for each call, not once for all of them: the next tree is a different one. What is
still there from the call before?"""

import solution

_marks = {}


def ancestor_queries(children, root, queries):
    key = len(children), root
    if key not in _marks:
        _marks[key] = solution.pre_marks(children, root), solution.post_marks(children, root)
    return [solution.is_ancestor(*_marks[key], u, v) for u, v in queries]
