"""Ancestors and preconditioning. children[v] lists v's children; the handout has the rest."""


def pre_marks(children: list[list[int]], root: int) -> list[int]:
    """Return marks, where marks[v] is v's position in pre-order, counting from 1.

    >>> pre_marks([[], [2, 0], []], 1)
    [3, 1, 2]
    """
    raise NotImplementedError


def post_marks(children: list[list[int]], root: int) -> list[int]:
    """Return marks, where marks[v] is v's position in post-order, counting from 1.

    >>> post_marks([[], [2, 0], []], 1)
    [2, 3, 1]
    """
    raise NotImplementedError


def is_ancestor(pre: list[int], post: list[int], u: int, v: int) -> bool:
    """Say from a tree's marks whether u is an ancestor of v. A node is its own ancestor.

    >>> is_ancestor([3, 1, 2], [2, 3, 1], 1, 0)
    True
    """
    raise NotImplementedError


def is_left_of(pre: list[int], post: list[int], u: int, v: int) -> bool:
    """Say whether some node has a child that is u's ancestor, listed before another that is v's.

    >>> is_left_of([3, 1, 2], [2, 3, 1], 2, 0)
    True
    """
    raise NotImplementedError


def ancestor_queries(
    children: list[list[int]], root: int, queries: list[tuple[int, int]]
) -> list[bool]:
    """Say for each (u, v) whether u is an ancestor of v, in O(nodes + queries) time.

    >>> ancestor_queries([[], [2, 0], []], 1, [(1, 0), (0, 1), (2, 2)])
    [True, False, True]
    """
    raise NotImplementedError


def divisible_by_all(divisors: list[int], numbers: list[int]) -> list[bool]:
    """Say for each number whether every divisor divides it, in O(divisors + numbers) time.

    >>> divisible_by_all([4, 6], [12, 18, 0, -24])
    [True, False, True, True]
    """
    raise NotImplementedError
