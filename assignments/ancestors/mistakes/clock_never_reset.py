"""Each call should count from 1 again. Where does your clock get its first value?"""

clock = 0


def _visit(children, node, marks):
    global clock
    clock += 1
    marks[node] = clock
    for child in children[node]:
        _visit(children, child, marks)
    return marks


def pre_marks(children, root):
    return _visit(children, root, [0] * len(children))
