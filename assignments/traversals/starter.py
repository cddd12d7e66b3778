"""Tree and graph traversals. The handout explains each order, with worked examples.

A binary tree is None, or the tuple (left, value, right).
"""

Tree = tuple["Tree", int, "Tree"] | None


def pre_order(tree: Tree) -> list[int]:
    """Return the values: the node's own, then the left subtree's, then the right's.

    >>> pre_order(((None, 1, None), 2, (None, 3, None)))
    [2, 1, 3]
    """
    raise NotImplementedError


def in_order(tree: Tree) -> list[int]:
    """Return the values: the left subtree's, then the node's own, then the right's.

    >>> in_order(((None, 1, None), 2, (None, 3, None)))
    [1, 2, 3]
    """
    raise NotImplementedError


def post_order(tree: Tree) -> list[int]:
    """Return the values: the left subtree's, then the right's, then the node's own.

    >>> post_order(((None, 1, None), 2, (None, 3, None)))
    [1, 3, 2]
    """
    raise NotImplementedError


def pre_order_rl(tree: Tree) -> list[int]:
    """Return the values: the node's own, then the right subtree's, then the left's.

    >>> pre_order_rl(((None, 1, None), 2, (None, 3, None)))
    [2, 3, 1]
    """
    raise NotImplementedError


def in_order_rl(tree: Tree) -> list[int]:
    """Return the values: the right subtree's, then the node's own, then the left's.

    >>> in_order_rl(((None, 1, None), 2, (None, 3, None)))
    [3, 2, 1]
    """
    raise NotImplementedError


def post_order_rl(tree: Tree) -> list[int]:
    """Return the values: the right subtree's, then the left's, then the node's own.

    >>> post_order_rl(((None, 1, None), 2, (None, 3, None)))
    [3, 1, 2]
    """
    raise NotImplementedError


def dfs_order(neighbours: list[list[int]]) -> list[int]:
    """Return all the nodes, in the order in which a recursive depth-first search enters them.

    Try neighbours in the order listed. Start from 0, then again from the lowest unvisited node.

    >>> dfs_order([[3, 1], [], [0], [4], []])
    [0, 3, 4, 1, 2]
    """
    raise NotImplementedError


def dfs_post_order(neighbours: list[list[int]]) -> list[int]:
    """Return all the nodes, in the order in which a recursive depth-first search leaves them.

    Try neighbours in the order listed. Start from 0, then again from the lowest unvisited node.

    >>> dfs_post_order([[3, 1], [], [0], [4], []])
    [4, 3, 1, 0, 2]
    """
    raise NotImplementedError


def bfs_order(neighbours: list[list[int]]) -> list[int]:
    """Return all the nodes, in breadth-first order.

    Try neighbours in the order listed. Start from 0, then again from the lowest unvisited node.

    >>> bfs_order([[3, 1], [], [0], [4], []])
    [0, 3, 1, 4, 2]
    """
    raise NotImplementedError
