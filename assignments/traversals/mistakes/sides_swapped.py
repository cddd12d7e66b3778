"""Your two subtrees come in the wrong order. Check which end of the tuple is which and, if you use
a stack, which of two pushed items comes off first."""

from functools import partial


def _walk(steps, tree):
    if tree is None:
        return []
    right, value, left = tree
    parts = {"L": _walk(steps, left), "V": [value], "R": _walk(steps, right)}
    return [item for step in steps for item in parts[step]]


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")
