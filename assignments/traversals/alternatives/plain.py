"""The definitions, written out as a textbook would."""

from collections import deque


def pre_order(tree):
    if tree is None:
        return []
    left, value, right = tree
    return [value] + pre_order(left) + pre_order(right)


def in_order(tree):
    if tree is None:
        return []
    left, value, right = tree
    return in_order(left) + [value] + in_order(right)


def post_order(tree):
    if tree is None:
        return []
    left, value, right = tree
    return post_order(left) + post_order(right) + [value]


def pre_order_rl(tree):
    if tree is None:
        return []
    left, value, right = tree
    return [value] + pre_order_rl(right) + pre_order_rl(left)


def in_order_rl(tree):
    if tree is None:
        return []
    left, value, right = tree
    return in_order_rl(right) + [value] + in_order_rl(left)


def post_order_rl(tree):
    if tree is None:
        return []
    left, value, right = tree
    return post_order_rl(right) + post_order_rl(left) + [value]


def dfs_order(neighbours):
    seen, order = set(), []

    def visit(node):
        seen.add(node)
        order.append(node)
        for target in neighbours[node]:
            if target not in seen:
                visit(target)

    for start in range(len(neighbours)):
        if start not in seen:
            visit(start)
    return order


def dfs_post_order(neighbours):
    seen, order = set(), []

    def visit(node):
        seen.add(node)
        for target in neighbours[node]:
            if target not in seen:
                visit(target)
        order.append(node)

    for start in range(len(neighbours)):
        if start not in seen:
            visit(start)
    return order


def bfs_order(neighbours):
    seen, order = set(), []
    for start in range(len(neighbours)):
        if start in seen:
            continue
        seen.add(start)
        queue = deque([start])
        while queue:
            node = queue.popleft()
            order.append(node)
            for target in neighbours[node]:
                if target not in seen:
                    seen.add(target)
                    queue.append(target)
    return order
