"""Backtracking is depth-first search of a graph that is never stored.

A node is a partial solution, and `successors` lists the ways to extend it by one step. Each node
must have a single parent, so that the graph is a tree and the search needs no marks.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

__all__ = ["count_nodes", "explore"]

Node = TypeVar("Node")


def explore(root: Node, successors: Callable[[Node], Iterable[Node]]) -> Iterator[Node]:
    """Yield every node of an implicit tree in pre-order, lazily.

    Only the current branch is kept: O(nodes) steps, O(depth) memory and no recursion.

    >>> list(explore("", lambda word: [word + "a", word + "b"] if len(word) < 2 else []))
    ['', 'a', 'aa', 'ab', 'b', 'ba', 'bb']
    """
    untried = [iter([root])]  # The alternatives that remain at each level of the branch.
    while untried:
        for node in untried[-1]:
            yield node
            untried.append(iter(successors(node)))
            break
        else:
            untried.pop()


def count_nodes(root: Node, successors: Callable[[Node], Iterable[Node]]) -> int:
    """Measure an implicit tree, root included, by visiting it: O(nodes).

    >>> count_nodes(3, range)  # The successors of k are 0 to k - 1.
    8
    """
    return sum(1 for _ in explore(root, successors))
