"""You return the nodes in the order visited. The question is the other way round: for each node, at
what position was it visited?"""

import solution


def _marks(numbering, children, root):
    marks = numbering(children, root)
    return [node + 1 for node in sorted(range(len(children)), key=marks.__getitem__)]


def pre_marks(children, root):
    return _marks(solution.pre_marks, children, root)


def post_marks(children, root):
    return _marks(solution.post_marks, children, root)
