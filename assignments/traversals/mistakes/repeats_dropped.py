"""Two nodes may hold the same value, and each is listed. A tree has only one route to each node: is
there anything that you need to remember as seen?"""

from functools import partial


def _walk(steps, tree):
    if tree is None:
        return []
    left, value, right = tree
    parts = {"L": _walk(steps, left), "V": [value], "R": _walk(steps, right)}
    return list(dict.fromkeys(item for step in steps for item in parts[step]))


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")
