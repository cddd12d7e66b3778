from math import inf

from grader import Wrong


def is_balanced(root):
    def height(node, low, high):
        if node is None:
            return 0
        if not low < node.key < high:
            raise Wrong(f"the key {node.key} is out of order")
        left, right = height(node.left, low, node.key), height(node.right, node.key, high)
        if abs(left - right) > 1:
            raise Wrong(f"the subtrees of {node.key} have the heights {left} and {right}")
        return 1 + max(left, right)

    height(root, -inf, inf)
