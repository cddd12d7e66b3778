"""You look at a subtree before going into it, but the whole tree can be empty too. What happens on
the very first call?"""

from functools import partial


def _walk(steps, tree):
    left, value, right = tree
    parts = {
        "L": _walk(steps, left) if left else [],
        "V": [value],
        "R": _walk(steps, right) if right else [],
    }
    return [item for step in steps for item in parts[step]]


pre_order = partial(_walk, "VLR")
in_order = partial(_walk, "LVR")
post_order = partial(_walk, "LRV")
pre_order_rl = partial(_walk, "VRL")
in_order_rl = partial(_walk, "RVL")
post_order_rl = partial(_walk, "RLV")
