"""Warnsdorff's rule (1823): always go where the fewest unvisited squares are one move further.

The rule never backtracks, so it takes linear time, and it can get stuck under every tie-break.
Each walk here therefore returns the path as far as it got: `is_tour` says whether that is enough.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Literal, TypeVar

from .board import (
    CLOCKWISE,
    Path,
    Square,
    check_board,
    check_path,
    check_square,
    moves_in_order,
)

Node = TypeVar("Node", bound=Hashable)
Neighbours = Callable[[Node], Sequence[Node]]


def warnsdorff_choices(rows: int, cols: int, path: Sequence[Square]) -> list[Square]:
    """List every next square that the rule allows, or none at a dead end: O(length of the path).

    >>> warnsdorff_choices(8, 8, [(0, 0), (1, 2)])
    [(0, 4), (2, 0)]
    """
    check_path(rows, cols, path)
    return _fewest_exits(_knight(rows, cols, CLOCKWISE), path[-1], set(path))


def warnsdorff_on_graph(graph: Mapping[Node, Sequence[Node]], start: Node) -> list[Node]:
    """Seek a Hamiltonian path in any graph, with ties going to the neighbour listed first.

    O(edges · greatest degree), which is linear where degrees are bounded.

    >>> warnsdorff_on_graph({"a": "bc", "b": "acd", "c": "ab", "d": "b"}, "a")
    ['a', 'c', 'b', 'd']
    """
    for node in [start, *(other for listed in graph.values() for other in listed)]:
        if node not in graph:
            raise ValueError(f"{node!r} is not a node of the graph")
    simple = {
        node: [other for other in dict.fromkeys(listed) if other != node]
        for node, listed in graph.items()
    }
    return _walk(simple.__getitem__, start, lambda node, visited: 0)


def warnsdorff_walk(
    rows: int,
    cols: int,
    start: Square,
    *,
    tie_break: Literal["plain", "pohl", "roth"] = "plain",
    order: str = CLOCKWISE,
) -> Path:
    """Follow the rule until it is stuck or done: O(squares).

    Pohl breaks a tie by the fewest exits summed over a square's unvisited neighbours, and Roth by
    the greatest distance from the centre. What is still tied goes to the earliest move in `order`.

    >>> len(warnsdorff_walk(8, 8, (5, 4))) < 64
    True
    >>> len(warnsdorff_walk(8, 8, (5, 4), tie_break="roth"))
    64
    """
    check_square(rows, cols, start)
    if sorted(order) != sorted(CLOCKWISE):
        raise ValueError(f"the order must have each of the digits 1 to 8 once, not {order!r}")
    knight = _knight(rows, cols, order)

    def exits_one_step_on(square: Square, visited: set[Square]) -> int:
        return sum(len(_exits(knight, other, visited)) for other in _exits(knight, square, visited))

    ranks: dict[str, Callable[[Square, set[Square]], int]] = {
        "plain": lambda square, visited: 0,
        "pohl": exits_one_step_on,
        "roth": lambda square, visited: centrality(rows, cols, square),
    }
    if tie_break not in ranks:
        raise ValueError(f"the tie-break must be 'plain', 'pohl' or 'roth', not {tie_break!r}")
    return _walk(knight, start, ranks[tie_break])


def squirrel_cull_walk(side: int) -> Path:
    """Follow the rule from the corner of a square board, changing the move order on the way.

    O(squares). It gives a tour for every side from 5 to 200 but 74.

    >>> walk = squirrel_cull_walk(8)
    >>> len(walk), walk[-1]
    (64, (4, 7))
    """
    check_board(side, side)
    order, switches = _squirrel_cull_plan(side)
    path = [(0, 0)]
    visited = set(path)
    while choices := _fewest_exits(_knight(side, side, order), path[-1], visited):
        row, col = choices[0]
        path.append((row, col))
        visited.add((row, col))
        if switches and switches[0][0] == (row + 1, col + 1):
            _, order = switches.pop(0)
    return path


def centrality(rows: int, cols: int, square: Square) -> int:
    """Rank a square higher the nearer it is to the centre, in exact arithmetic."""
    return -((2 * square[0] - rows + 1) ** 2) - (2 * square[1] - cols + 1) ** 2


def _knight(rows: int, cols: int, order: str) -> Neighbours[Square]:
    return lambda square: moves_in_order(rows, cols, square, order)


def _exits(neighbours: Neighbours[Node], node: Node, visited: set[Node]) -> list[Node]:
    return [other for other in neighbours(node) if other not in visited]


def _fewest_exits(neighbours: Neighbours[Node], node: Node, visited: set[Node]) -> list[Node]:
    degrees = {
        other: len(_exits(neighbours, other, visited))
        for other in _exits(neighbours, node, visited)
    }
    fewest = min(degrees.values(), default=0)
    return [other for other, degree in degrees.items() if degree == fewest]


def _walk(
    neighbours: Neighbours[Node], start: Node, rank: Callable[[Node, set[Node]], int]
) -> list[Node]:
    path, visited = [start], {start}
    while choices := _fewest_exits(neighbours, path[-1], visited):
        path.append(min(choices, key=lambda node: rank(node, visited)))
        visited.add(path[-1])
    return path


def _squirrel_cull_plan(m: int) -> tuple[str, list[tuple[Square, str]]]:
    """Give the first move order, then each switch square in turn with the order that it starts.

    The table is from Squirrel and Cull (1996) and Ganzfried (2004). As there, squares count from 1.
    """
    x = (m - 5) // 2 if m % 16 == 5 else (m - 13) // 2
    # fmt: off
    return [
        ("34261578", [((m - 1, m - 2), "87642135"), ((2, 2), "51867342"), ((m - 8, 1), "51342678"),
                      ((7, m - 3), "21435678")]),
        ("34261578", [((m - 1, m - 2), "87642135"), ((2, 2), "51324678"),
                      ((m - 6, (m + 9) // 2), "32481765")]),
        ("34261578", [((6, 1), "87642135"), ((3, 1), "54132678"), ((m - 15, 4), "52431678"),
                      ((10, m - 2), "85647123"), ((5, (m - 6) // 2), "15746823")]),
        ("34625718", [((m - 1, m - 2), "42681357"), ((m - 6, m), "86512347"), ((2, 5), "51867342"),
                      ((m - 10, 3), "61825437"), (((m + 1) // 2, m - 2), "71642538")]),
        ("34261578", [((m - 1, m - 2), "87642135"), ((2, 2), "51867342"), ((m - 8, 1), "51342678"),
                      ((10, m - 5), "86753421"), ((13, (m + 2) // 2), "78563421")]),
        ("34261578", [((m - 1, m - 2), "87642135"), ((2, 2), "51324678"),
                      ((m - 2, x), "15234678")]),
        ("34261578", [((6, 1), "87642135"), ((3, 1), "54132678"), ((m - 10, 1), "52431678"),
                      ((10, m - 2), "85647123"), ((3, (m + 8) // 2), "12453678")]),
        ("34625718", [((m - 1, m - 2), "42681357"), ((m - 6, m), "86512347"), ((2, 5), "51867342"),
                      ((m - 6, 3), "61825437"), (((m + 1) // 2, m - 2), "61357284")]),
    ][m % 8]
    # fmt: on
