"""A tour in linear time for every board that has one.

Start with a small tour in the top-left corner and attach blocks below it and to its right. A corner
has only two moves, so any tour that passes through it has both. One of them is swapped for a detour
through the next block. Boards with a side of 4 have a construction of their own.
"""

from .base_tours import CLOSED, EXTENSIONS, OPEN, base_tour
from .board import Path, transposed
from .existence import has_closed_tour, has_tour
from .route import Route


def large_tour(rows: int, cols: int) -> Path:
    """Build a tour of any board that has one, closed if it can be: O(squares).

    >>> from reference_solutions.knights_tour import is_tour
    >>> is_tour(5, 39, large_tour(5, 39)), is_tour(40, 4, large_tour(40, 4))
    (True, True)
    """
    if not has_tour(rows, cols):
        raise ValueError(f"a {rows}×{cols} board has no tour")
    if rows == 1:
        return [(0, 0)]
    if cols < min(rows, 5):
        return transposed(large_tour(cols, rows))
    if rows == 4:
        return _four_row_tour(cols)
    return _attach_blocks(rows, cols, closed=has_closed_tour(rows, cols))


def closed_tour(rows: int, cols: int) -> Path:
    """Build a closed tour of any board that Schwenk's theorem allows: O(squares).

    >>> tour = closed_tour(30, 31)
    >>> len(tour), tour[0], tour[-1]
    (930, (0, 0), (2, 1))
    """
    if not has_closed_tour(rows, cols):
        raise ValueError(f"a {rows}×{cols} board has no closed tour")
    return large_tour(rows, cols)


def _attach_blocks(rows: int, cols: int, *, closed: bool) -> Path:
    if rows == 3:
        widths = (10, 12) if closed else (4, 7, 9, 10)
        height, width, step = 3, next(w for w in widths if (cols - w) % 4 == 0), 4
    else:
        height, width, step = 5 + (rows - 5) % 6, 5 + (cols - 5) % 6, 6
    route = Route(rows, cols)
    route.add(base_tour(CLOSED if closed else OPEN, height, width))

    strips = [(0, height)]  # The top row and the height of each.
    for top in range(height, rows, 6):
        block = transposed(base_tour(EXTENSIONS, width, 6, start=(1, 0)))
        route.remove([(-2, 2), (-1, 0)], origin=(top, 0))
        route.add([(-2, 2), *block, (-1, 0)], origin=(top, 0))
        strips.append((top, 6))

    for top, strip_height in strips:
        for left in range(width, cols, step):
            block = base_tour(EXTENSIONS, strip_height, step, start=(1, 0))
            route.remove([(2, -2), (0, -1)], origin=(top, left))
            route.add([(2, -2), *block, (0, -1)], origin=(top, left))
    return route.trace(closed=closed)


def _four_row_tour(cols: int) -> Path:
    """Tour one half of the squares, cross between the inner rows, then tour the mirror image.

    A half has one outer and one inner square of each column, and these are a move apart whenever
    their columns differ by 1 or 2. So it takes two laps of the ring of columns 0, 2, 4, ..., 3, 1,
    going outer, inner, outer, provided that the second lap gets the squares that the first missed.
    """
    ring = [*range(0, cols, 2), *reversed(range(1, cols, 2))]

    def half(first_lap: int, second_lap: int) -> Path:
        laps = [ring[(start + i) % cols] for start in (first_lap, second_lap) for i in range(cols)]
        outer_rows, inner_rows = (0, 3), (1, 2)  # In even and in odd columns.
        return [((inner_rows if i % 2 else outer_rows)[col % 2], col) for i, col in enumerate(laps)]

    # An odd ring swaps outer and inner by itself. An even one needs a short cut between the laps,
    # from column 1 to 2 or from 3 to 4. Either way the halves end in columns 0 and 2, a move apart.
    there, back = (half(1, 1), half(2, 2)) if cols % 2 else (half(0, 1), half(-1, 2))
    return there + [(3 - row, col) for row, col in reversed(back)]
