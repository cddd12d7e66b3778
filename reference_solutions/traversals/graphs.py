"""Depth-first and breadth-first search of a directed graph.

Neighbours are tried in the order listed. Each search starts from node 0, then again from the
lowest node not yet seen, until it has seen them all.
"""

from collections import deque
from collections.abc import Sequence

Graph = Sequence[Sequence[int]]  # The nodes are 0 to n - 1; graph[v] lists where v's edges lead.
EntriesAndExits = tuple[list[int], list[int]]


def dfs_order(neighbours: Graph) -> list[int]:
    """List the nodes as depth-first search enters them, with a stack: O(nodes + edges).

    >>> dfs_order([[1, 3, 2], [2], [], []])
    [0, 1, 2, 3]
    """
    entered, _ = _search_with_stack(neighbours)
    return entered


def dfs_post_order(neighbours: Graph) -> list[int]:
    """List the nodes as depth-first search leaves them, with a stack: O(nodes + edges).

    >>> dfs_post_order([[1, 3, 2], [2], [], []])
    [2, 1, 3, 0]
    """
    _, left = _search_with_stack(neighbours)
    return left


def dfs_order_recursive(neighbours: Graph) -> list[int]:
    """Give `dfs_order` by recursion: O(nodes + edges), and one Python frame per level.

    >>> dfs_order_recursive([[1, 3, 2], [2], [], []])
    [0, 1, 2, 3]
    """
    entered, _ = _search_by_recursion(neighbours)
    return entered


def dfs_post_order_recursive(neighbours: Graph) -> list[int]:
    """Give `dfs_post_order` by recursion: O(nodes + edges), and one Python frame per level.

    >>> dfs_post_order_recursive([[1, 3, 2], [2], [], []])
    [2, 1, 3, 0]
    """
    _, left = _search_by_recursion(neighbours)
    return left


def bfs_order(neighbours: Graph) -> list[int]:
    """List the nodes nearest first, with a queue in place of the stack: O(nodes + edges).

    >>> bfs_order([[1, 3], [2], [], []])
    [0, 1, 3, 2]
    """
    _check_graph(neighbours)
    seen = [False] * len(neighbours)
    order = []
    for start in range(len(neighbours)):
        if seen[start]:
            continue
        seen[start] = True
        queue = deque([start])
        while queue:
            node = queue.popleft()
            order.append(node)
            for neighbour in neighbours[node]:
                if not seen[neighbour]:
                    seen[neighbour] = True  # On joining the queue, so that it joins only once.
                    queue.append(neighbour)
    return order


def _search_by_recursion(neighbours: Graph) -> EntriesAndExits:
    _check_graph(neighbours)
    seen = [False] * len(neighbours)
    entered, left = [], []

    def visit_each(nodes: Sequence[int]) -> None:
        for node in nodes:
            if not seen[node]:
                seen[node] = True  # On entry, even for post-order, or a cycle would never end.
                entered.append(node)
                visit_each(neighbours[node])
                left.append(node)

    visit_each(range(len(neighbours)))
    return entered, left


def _search_with_stack(neighbours: Graph) -> EntriesAndExits:
    _check_graph(neighbours)
    seen = [False] * len(neighbours)
    entered, left = [], []
    path = []
    # The starts, then an iterator for each node on the path: no list is ever scanned twice.
    untried = [iter(range(len(neighbours)))]
    while untried:
        for node in untried[-1]:
            if not seen[node]:
                seen[node] = True
                entered.append(node)
                path.append(node)
                untried.append(iter(neighbours[node]))
                break
        else:
            untried.pop()
            if path:
                left.append(path.pop())
    return entered, left


def _check_graph(neighbours: Graph) -> None:
    size = len(neighbours)
    for node, listed in enumerate(neighbours):
        for neighbour in listed:
            if not 0 <= neighbour < size:
                raise ValueError(f"node {node} lists {neighbour}, but nodes are 0 to {size - 1}")
