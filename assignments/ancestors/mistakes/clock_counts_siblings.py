"""Different nodes are getting the same mark. An int passed to a function is not changed by what
the function does with it: how does a call learn how far the one before it counted?"""


def pre_marks(children, root):
    marks = [0] * len(children)

    def visit(node, clock):
        marks[node] = clock
        for child in children[node]:
            clock += 1
            visit(child, clock)

    visit(root, 1)
    return marks
