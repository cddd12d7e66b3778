"""A mark belongs at its node's own index. Do you append the marks as you hand them out?"""

import solution


def _marks(numbering, children, root):
    return sorted(numbering(children, root))


def pre_marks(children, root):
    return _marks(solution.pre_marks, children, root)


def post_marks(children, root):
    return _marks(solution.post_marks, children, root)
