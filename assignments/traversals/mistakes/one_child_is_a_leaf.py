"""A node with just one child is not a leaf. When exactly does your traversal decide that there is
nothing below?"""

from functools import partial


def _walk(steps, tree):
    if tree is None:
        return []
    left, value, right = tree
    if left is None or right is None:
        return [value]
    parts = {"L": _walk(steps, left), "V": [value], "R": _walk(steps, right)}
    return [item for step in steps for item in parts[step]]


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
