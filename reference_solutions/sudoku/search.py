"""The depth-first walk under every search in this package."""

from collections.abc import Callable, Iterator
from typing import TypeVar

Node = TypeVar("Node")


def depth_first(root: Node, children: Callable[[Node], Iterator[Node]]) -> Iterator[Node]:
    """Yield the nodes of an implicit tree in pre-order, at any depth.

    `children` is resumed only once the subtree of the child it last yielded is finished, so it
    may change shared state before a `yield` and undo the change after it.

    >>> list(depth_first("", lambda word: (word + end for end in "ab" if len(word) < 2)))
    ['', 'a', 'aa', 'ab', 'b', 'ba', 'bb']
    """
    yield root
    stack = [children(root)]
    while stack:
        for node in stack[-1]:
            yield node
            stack.append(children(node))
            break
        else:
            stack.pop()
