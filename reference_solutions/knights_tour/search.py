"""Backtracking for tours: exhaustive, and guided so that it finds one on a large board."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from random import Random

from .board import Path, Square, check_square, knight_graph, transposed
from .existence import is_ruled_out
from .warnsdorff import centrality

# Given the path so far and the same squares as a set, the unvisited squares to try next, in order.
Choices = Callable[[Path, set[Square]], Iterable[Square]]


def all_tours(rows: int, cols: int, start: Square) -> Iterator[Path]:
    """Yield every tour from a square by plain backtracking, lazily: exponential in the squares.

    >>> [tour[-1] for tour in all_tours(3, 4, (0, 0))]
    [(1, 0), (2, 3)]
    """
    check_square(rows, cols, start)
    graph = knight_graph(rows, cols)

    def unvisited(path: Path, visited: set[Square]) -> list[Square]:
        return [square for square in graph[path[-1]] if square not in visited]

    return (path.copy() for path in paths_from(start, unvisited) if len(path) == len(graph))


def find_tour(rows: int, cols: int, start: Square, *, seed: int = 0) -> Path | None:
    """Find a tour from a square, or None, by backtracking in Warnsdorff's order with restarts.

    An early mistake can take exponential time to undo, so each search gets O(squares) steps before
    the next starts with a noisier order. The allowance slowly grows, so the worst case is a
    complete, exponential search.

    >>> find_tour(3, 4, (0, 0))[:4], find_tour(5, 5, (0, 1))
    ([(0, 0), (1, 2), (2, 0), (0, 1)], None)
    """
    check_square(rows, cols, start)
    if is_ruled_out(rows, cols, start):
        return None
    if cols == 4 and rows != 4:
        tour = find_tour(cols, rows, (start[1], start[0]), seed=seed)
        return tour and transposed(tour)
    random = Random(seed)
    for restart in count():
        noise = 1 + restart % 3 if restart else 0
        paths = paths_from(start, _fewest_exits_first(rows, cols, noise, random))
        for path in islice(paths, 4 * rows * cols * 2 ** (restart // 100)):
            if len(path) == rows * cols:
                return path
        if next(paths, None) is None:
            break  # The search ended within its allowance, so it has tried everything.
    return None


def paths_from(start: Square, choices: Choices) -> Iterator[Path]:
    """Yield each path in depth-first order. It is one list, changed in place: a step is O(1)."""
    path: Path = []
    visited: set[Square] = set()
    untried = [iter([start])]
    while untried:
        if square := next(untried[-1], None):
            path.append(square)
            visited.add(square)
            yield path
            untried.append(iter(choices(path, visited)))
        else:
            untried.pop()
            if path:
                visited.remove(path.pop())


def _fewest_exits_first(rows: int, cols: int, noise: int, random: Random) -> Choices:
    graph = knight_graph(rows, cols)

    def exits(square: Square, length: int, visited: set[Square]) -> list[Square]:
        free = [other for other in graph[square] if other not in visited]
        if rows != 4:
            return free
        # On four rows a tour has just one move between the inner two, and it comes halfway.
        halfway = length == 2 * cols
        return [other for other in free if ({square[0], other[0]} == {1, 2}) == halfway]

    def choices(path: Path, visited: set[Square]) -> list[Square]:
        degrees = {
            square: len(exits(square, len(path) + 1, visited))
            for square in exits(path[-1], len(path), visited)
        }
        if len(degrees) > 1 and any(visited.issuperset(graph[square]) for square in degrees):
            return []  # Going there ends the path too soon, and going elsewhere cuts it off.

        def rank(square: Square) -> tuple[float, int]:
            return degrees[square] + noise * random.random(), centrality(rows, cols, square)

        return sorted(degrees, key=rank)

    return choices
