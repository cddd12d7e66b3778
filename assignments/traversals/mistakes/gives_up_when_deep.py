"""A tree need not be balanced: 200 nodes can make a single chain. Does your code assume a greatest
depth?"""

from functools import partial


def _walk(steps, tree, depth=0):
    if tree is None or depth > 64:
        return []
    left, value, right = tree
    parts = {"L": _walk(steps, left, depth + 1), "V": [value], "R": _walk(steps, right, depth + 1)}
    return [item for step in steps for item in parts[step]]


pre_order = partial(_walk, "VLR")
