"""Your traversal turns back at a node whose value is 0, and misses all that is under it. What is
the only thing that stands for an empty tree?"""

from functools import partial


def _walk(steps, tree):
    if not tree or not tree[1]:
        return []
    left, value, right = tree
    parts = {"L": _walk(steps, left), "V": [value], "R": _walk(steps, right)}
    return [item for step in steps for item in parts[step]]


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")
