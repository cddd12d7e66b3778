"""Nodes count from 0, but marks count from 1. Do you advance the clock before or after you use
it?"""

import solution


def _marks(numbering, children, root):
    return [mark - 1 for mark in numbering(children, root)]


def pre_marks(children, root):
    return _marks(solution.pre_marks, children, root)


def post_marks(children, root):
    return _marks(solution.post_marks, children, root)
