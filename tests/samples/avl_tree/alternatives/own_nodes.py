class Knot:
    def __init__(self, left, key, right):
        self.left, self.key, self.right = left, key, right
        self.height, self.colour = 1 + max(high(left), high(right)), object()


def high(knot):
    return knot.height if knot else 0


def joined(left, key, right):
    if high(left) > high(right) + 1:
        if high(left.left) >= high(inner := left.right):
            return Knot(left.left, left.key, Knot(inner, key, right))
        return Knot(Knot(left.left, left.key, inner.left), inner.key, Knot(inner.right, key, right))
    if high(right) > high(left) + 1:
        if high(right.right) >= high(inner := right.left):
            return Knot(Knot(left, key, inner), right.key, right.right)
        return Knot(Knot(left, key, inner.left), inner.key, Knot(inner.right, right.key, right.right))
    return Knot(left, key, right)


def added(knot, key):
    if not knot:
        return Knot(None, key, None)
    if key < knot.key:
        return joined(added(knot.left, key), knot.key, knot.right)
    return joined(knot.left, knot.key, added(knot.right, key))


class AVLTree:
    root = None

    def __init__(self):
        self.keys = set()

    def insert(self, key):
        if key not in self.keys:
            self.keys.add(key)
            self.root = added(self.root, key)

    def __contains__(self, key):
        return key in self.keys
