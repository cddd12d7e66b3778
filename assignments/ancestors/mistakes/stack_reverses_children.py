"""Your walk takes the last child first. If you push several nodes on a stack, which comes off
first?"""

import solution


def _marks(numbering, children, root):
    return numbering([row[::-1] for row in children], root)


def pre_marks(children, root):
    return _marks(solution.pre_marks, children, root)


def post_marks(children, root):
    return _marks(solution.post_marks, children, root)
