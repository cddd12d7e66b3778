from given import Node


def height(node):
    return node.height if node else 0


def measured(node):
    node.height = 1 + max(height(node.left), height(node.right))
    return node


def rotated(node, heavy, light):
    top = getattr(node, heavy)
    setattr(node, heavy, getattr(top, light))
    setattr(top, light, measured(node))
    return measured(top)


class AVLTree:
    slack, zigzags = 1, True

    def __init__(self) -> None:
        self.root = None

    def insert(self, key: int) -> None:
        self.root = self._insert(self.root, key)

    def _insert(self, node, key):
        if not node or key == node.key:
            return node or Node(key)
        heavy, light = ("left", "right") if key < node.key else ("right", "left")
        setattr(node, heavy, child := self._insert(getattr(node, heavy), key))
        if height(child) - height(getattr(node, light)) <= self.slack:
            return measured(node)
        if self.zigzags and height(getattr(child, light)) > height(getattr(child, heavy)):
            setattr(node, heavy, rotated(child, light, heavy))
        return rotated(node, heavy, light)

    def __contains__(self, key: int) -> bool:
        node = self.root
        while node and node.key != key:
            node = node.left if key < node.key else node.right
        return bool(node)
