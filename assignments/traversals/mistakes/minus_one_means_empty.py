"""Every int can be a node's value, -1 included. Are you also using it to mean that there is nothing
there?"""

from functools import partial


def _walk(steps, tree):
    if tree is None:
        return []
    left, value, right = tree
    parts = {"L": _walk(steps, left) or [-1], "V": [value], "R": _walk(steps, right) or [-1]}
    return [item for step in steps for item in parts[step] if item != -1]


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
