"""Post-order is not pre-order backwards. Of two leaves with the same parent, which is entered
first, and which is left first?"""

import solution


def post_marks(children, root):
    return [len(children) + 1 - mark for mark in solution.pre_marks(children, root)]
