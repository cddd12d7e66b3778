"""Marks count from 1, but the list that holds them is indexed by node, from 0. How long should it
be?"""

import solution


def _marks(numbering, children, root):
    return numbering(children, root) + [0]


def pre_marks(children, root):
    return _marks(solution.pre_marks, children, root)


def post_marks(children, root):
    return _marks(solution.post_marks, children, root)
