"""An empty tree has no values, but the answer is still a sequence. What does your base case hand
back?"""

from functools import partial


def _walk(steps, tree):
    if tree is None:
        return None
    left, value, right = tree
    parts = {"L": _walk(steps, left), "V": [value], "R": _walk(steps, right)}
    return [item for step in steps for item in parts[step] or []]


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")
