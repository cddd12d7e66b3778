"""A tree can be a single node, and that node has a mark too. Is a root with no children an empty
tree?"""

import solution


def _marks(numbering, children, root):
    return numbering(children, root) if children[root] else []


def pre_marks(children, root):
    return _marks(solution.pre_marks, children, root)


def post_marks(children, root):
    return _marks(solution.post_marks, children, root)
