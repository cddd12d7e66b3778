"""Pre marks and post marks each run from 1 to the number of nodes, with no gaps. Does your clock
tick both on entering a node and on leaving it?"""

from itertools import count


def _times(children, root):
    entered, left, clock = [0] * len(children), [0] * len(children), count(1)

    def visit(node):
        entered[node] = next(clock)
        for child in children[node]:
            visit(child)
        left[node] = next(clock)

    visit(root)
    return entered, left


def pre_marks(children, root):
    return _times(children, root)[0]


def post_marks(children, root):
    return _times(children, root)[1]
