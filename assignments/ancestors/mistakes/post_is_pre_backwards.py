"""Of two children, your walk leaves the later one first. That comes of reading pre-order backwards,
or of pushing children on a stack as they are listed. Which of them should be left first?"""

import solution


def post_marks(children, root):
    return [len(children) + 1 - mark for mark in solution.pre_marks(children, root)]
