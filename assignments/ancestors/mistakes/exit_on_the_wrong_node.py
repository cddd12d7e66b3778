"""After the loop over a node's children, the mark goes to the wrong node. Does the loop reuse a
name that you still need?"""

from itertools import count


def post_marks(children, root):
    marks, clock = [0] * len(children), count(1)

    def visit(node):
        for node in children[node]:
            visit(node)
        marks[node] = next(clock)

    visit(root)
    return marks
