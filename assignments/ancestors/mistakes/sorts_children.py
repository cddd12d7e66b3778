"""Children are visited in the order in which they are listed, not from the lowest. Does something
in your code sort them, or put them in a set?"""

import solution


def _marks(numbering, children, root):
    return numbering([sorted(row) for row in children], root)


def pre_marks(children, root):
    return _marks(solution.pre_marks, children, root)


def post_marks(children, root):
    return _marks(solution.post_marks, children, root)
