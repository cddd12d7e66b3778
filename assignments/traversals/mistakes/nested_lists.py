"""The answer is one flat sequence of values. What is the difference between adding a list to a list
and adding its items?"""

from functools import partial


def _walk(steps, tree):
    if tree is None:
        return []
    left, value, right = tree
    parts = {"L": _walk(steps, left), "V": value, "R": _walk(steps, right)}
    return [parts[step] for step in steps]


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")
