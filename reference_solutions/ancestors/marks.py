"""Pre-order and post-order marks of a finitary tree, and the questions that they answer at once.

A walk enters a node before its descendants and leaves it after them. So two marks for each node
tell how any two nodes are related. A node is its own ancestor.
"""

from collections.abc import Sequence

Children = Sequence[Sequence[int]]  # The nodes are 0 to n - 1; children[v] is in visiting order.
Marks = Sequence[int]  # marks[v] is v's position in some order, from 1.


def pre_marks(children: Children, root: int) -> list[int]:
    """Number each node before its children, from 1: O(nodes), without recursion.

    >>> pre_marks([[], [2, 0], []], root=1)
    [3, 1, 2]
    """
    return _marks_on_entry(children, root, mirrored=False)


def post_marks(children: Children, root: int) -> list[int]:
    """Number each node after its children: the mirror image's pre-order, backwards. O(nodes).

    >>> post_marks([[], [2, 0], []], root=1)
    [2, 3, 1]
    """
    return [len(children) + 1 - mark for mark in _marks_on_entry(children, root, mirrored=True)]


def is_ancestor(pre: Marks, post: Marks, u: int, v: int) -> bool:
    """Say whether u is an ancestor of v: entered no later, and left no earlier. O(1).

    >>> is_ancestor([3, 1, 2], [2, 3, 1], 1, 0), is_ancestor([3, 1, 2], [2, 3, 1], 2, 0)
    (True, False)
    """
    _check_question(pre, post, u, v)
    return pre[u] <= pre[v] and post[u] >= post[v]


def is_left_of(pre: Marks, post: Marks, u: int, v: int) -> bool:
    """Say whether u is under an earlier sibling than v is: entered and left before it. O(1).

    >>> is_left_of([3, 1, 2], [2, 3, 1], 2, 0), is_left_of([3, 1, 2], [2, 3, 1], 1, 0)
    (True, False)
    """
    _check_question(pre, post, u, v)
    return pre[u] < pre[v] and post[u] < post[v]


def ancestor_queries(
    children: Children, root: int, queries: Sequence[tuple[int, int]]
) -> list[bool]:
    """Say for each (u, v) whether u is an ancestor of v, marking only once: O(nodes + queries).

    >>> ancestor_queries([[], [2, 0], []], 1, [(1, 0), (0, 1), (2, 2)])
    [True, False, True]
    """
    pre, post = pre_marks(children, root), post_marks(children, root)
    return [is_ancestor(pre, post, u, v) for u, v in queries]


def _marks_on_entry(children: Children, root: int, *, mirrored: bool) -> list[int]:
    size = len(children)
    marks = [0] * size
    count = 0
    waiting = [root]  # The node pushed last is entered first.
    while waiting:
        node = waiting.pop()
        if not 0 <= node < size:
            raise ValueError(f"{node} is not a node of a tree of {size} nodes")
        if marks[node]:
            raise ValueError(f"this is not a tree: node {node} is reached twice")
        count += 1
        marks[node] = count
        waiting += children[node] if mirrored else reversed(children[node])
    if count < size:
        raise ValueError(f"this is not a tree: node {marks.index(0)} is not under root {root}")
    return marks


def _check_question(pre: Marks, post: Marks, u: int, v: int) -> None:
    size = len(pre)
    if len(post) != size:
        raise ValueError(f"there are {size} pre marks but {len(post)} post marks")
    if not (0 <= u < size and 0 <= v < size):
        raise ValueError(f"({u}, {v}) is not a pair of nodes of a tree of {size} nodes")
