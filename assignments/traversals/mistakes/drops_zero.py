"""A node whose value is 0 is still a node. Python counts 0 as false: does one of your tests ask
about a value where it means to ask about a tree?"""

from functools import partial


def _walk(steps, tree):
    if tree is None:
        return []
    left, value, right = tree
    parts = {"L": _walk(steps, left), "V": [value] if value else [], "R": _walk(steps, right)}
    return [item for step in steps for item in parts[step]]


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")
