"""Sudoku as graph colouring: cells are vertices, and digits are colours."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from typing import TypeVar

from ..backtracking import explore
from .grid import (
    Cell,
    Grid,
    box_shape,
    cells,
    from_placements,
    givens,
    neighbours,
    require_grid,
    require_int,
)

Vertex = TypeVar("Vertex", bound=Hashable)


def colouring_graph(size: int) -> dict[Cell, list[Cell]]:
    """Join every two cells that share a row, column or box. O(N³ log N).

    >>> graph = colouring_graph(9)
    >>> len(graph), sum(map(len, graph.values())) // 2
    (81, 810)
    """
    box_shape(size)
    return {cell: neighbours(size, cell) for cell in cells(size)}


def colour_graph(
    graph: Mapping[Vertex, Collection[Vertex]], n_colours: int, given: Mapping[Vertex, int]
) -> dict[Vertex, int] | None:
    """Extend `given` to colours 1 to `n_colours` that differ along each edge, or return None.

    The graph is undirected: it lists each edge from both ends. Backtracking colours next the
    vertex whose neighbours show the most colours. Exponential at worst, O(V + E) a node.

    >>> triangle = {"a": "bc", "b": "ac", "c": "ab"}
    >>> colour_graph(triangle, 3, {"a": 2}), colour_graph(triangle, 2, {})
    ({'a': 2, 'b': 1, 'c': 3}, None)
    """
    _require_graph(graph, n_colours, given)
    if any(given.get(other) == given[vertex] for vertex in given for other in graph[vertex]):
        return None

    def extensions(colours: dict[Vertex, int]) -> Iterator[dict[Vertex, int]]:
        taken = {
            vertex: {colours[other] for other in graph[vertex] if other in colours}
            for vertex in graph
            if vertex not in colours
        }
        hardest = max(taken, key=lambda vertex: len(taken[vertex]))
        for colour in range(1, n_colours + 1):
            if colour not in taken[hardest]:
                yield {**colours, hardest: colour}

    partial = explore(dict(given), extensions)
    return next((colours for colours in partial if len(colours) == len(graph)), None)


def solve_by_colouring(grid: Grid) -> Grid | None:
    """Solve by colouring the grid's graph with N colours, givens first. Exponential at worst.

    >>> solve_by_colouring([[1, 0, 0, 0], [0, 0, 0, 2], [0, 0, 4, 0], [0, 3, 0, 0]])
    [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    """
    size = require_grid(grid)
    given = {(row, col): digit for row, col, digit in givens(grid)}
    colours = colour_graph(colouring_graph(size), size, given)
    if colours is None:
        return None
    return from_placements([(*cell, digit) for cell, digit in colours.items()], size)


def _require_graph(
    graph: Mapping[Vertex, Collection[Vertex]], n_colours: int, given: Mapping[Vertex, int]
) -> None:
    require_int("n_colours", n_colours, 0)
    edges = {(vertex, other) for vertex in graph for other in graph[vertex]}
    for vertex in graph:
        for other in graph[vertex]:
            if other == vertex:
                raise ValueError(f"vertex {vertex!r} is its own neighbour")
            if (other, vertex) not in edges:
                raise ValueError(f"the edge from {vertex!r} to {other!r} has no reverse")
    for vertex, colour in given.items():
        if vertex not in graph:
            raise ValueError(f"{vertex!r} has a colour, but is not in the graph")
        require_int(f"the colour of {vertex!r}", colour, 1, n_colours)
