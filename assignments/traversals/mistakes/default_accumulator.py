"""A default argument is made once, when the function is defined, and not at each call. What is in
your list when the second call begins?"""

from functools import partial


def _walk(steps, tree, values=[]):
    for step in steps if tree else "":
        if step == "V":
            values.append(tree[1])
        else:
            _walk(steps, tree[0 if step == "L" else 2], values)
    return values


in_order = partial(_walk, "LVR")
