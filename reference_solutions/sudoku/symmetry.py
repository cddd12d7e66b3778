"""The symmetries of Sudoku, and the grids that are essentially different.

A symmetry moves the cells and relabels the digits. Cells move by reordering the bands, the rows
of a band, the stacks and the columns of a stack, and, if boxes are square, by transposing.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from math import factorial

from .grid import Grid, box_shape, cells, from_flat, from_placements
from .solver import solutions

Flat = tuple[int, ...]  # A full grid's digits, in reading order.
CellPermutation = tuple[int, ...]  # For each cell in reading order, the cell it is filled from.


def cell_permutations(size: int) -> Iterator[CellPermutation]:
    """Yield each way that a symmetry moves the cells, once and lazily. O(N²) each.

    Entry i is the cell, counted in reading order, whose digit moves to cell i.

    >>> len(set(cell_permutations(4)))
    128
    """
    height, width = box_shape(size)
    return (
        _permutation(rows, cols, transposed=transposed)
        for transposed in ((False, True) if _transposes(size) else (False,))
        for rows in _line_orders(size, height)
        for cols in _line_orders(size, width)
    )


def count_symmetries(size: int) -> int:
    """Return the order of the group: cell permutations times N! relabellings. O(N) products.

    >>> count_symmetries(4), count_symmetries(9) // factorial(9)
    (3072, 3359232)
    """
    height, width = box_shape(size)
    row_orders: int = factorial(width) * factorial(height) ** width
    column_orders: int = factorial(height) * factorial(width) ** height
    return row_orders * column_orders * (2 if _transposes(size) else 1) * factorial(size)


def count_classes_by_burnside(size: int) -> int:
    """Count essentially different grids as the mean number of grids that a symmetry fixes.

    It tries every cell permutation on every grid, so sizes above 4 are refused.

    >>> count_classes_by_burnside(4)
    2
    """
    # Once the cells have moved, at most one relabelling restores a grid; if one does, the N!
    # relabelled copies of that grid are restored too.
    grids = normal_grids(size, largest=4)
    restored = sum(_moved(grid, move) == grid for move in cell_permutations(size) for grid in grids)
    return restored * factorial(size) // count_symmetries(size)


def grid_classes(size: int) -> list[tuple[Grid, int]]:
    """List each class of equivalent grids, as its least grid and its number of grids.

    It flood-fills all the grids with a few moves that generate the group, so sizes above 6 are
    refused.

    >>> [n_grids for _, n_grids in grid_classes(4)]
    [96, 192]
    """
    grids = normal_grids(size, largest=6)
    moves = _generators(size)
    seen: set[Flat] = set()
    classes = []
    for least in sorted(grids):
        if least in seen:
            continue
        seen.add(least)
        members = [least]
        for member in members:  # Grows as it is read.
            fresh = {_moved(member, move) for move in moves} - seen
            seen |= fresh
            members += fresh
        classes.append((from_flat(least, size), len(members) * factorial(size)))
    return classes


def normal_grids(size: int, *, largest: int) -> list[Flat]:
    """The grids whose first row is 1 to N: one from each family of N! relabellings."""
    box_shape(size)
    if size > largest:
        raise ValueError(f"size must be at most {largest} to try every grid, not {size}")
    first_row = from_placements([(0, col, col + 1) for col in range(size)], size)
    return [tuple(digit for row in grid for digit in row) for grid in solutions(first_row)]


def _moved(grid: Flat, move: CellPermutation) -> Flat:
    """Move the cells, then relabel so that the first row is 1 to N again."""
    digits = [grid[source] for source in move]
    label = {digit: new for new, digit in enumerate(dict.fromkeys(digits), start=1)}
    return tuple([label[digit] for digit in digits])


def _transposes(size: int) -> bool:
    height, width = box_shape(size)
    return height == width > 1


def _permutation(rows: Sequence[int], cols: Sequence[int], *, transposed: bool) -> CellPermutation:
    size = len(rows)
    sources = ((rows[row], cols[col]) for row, col in cells(size))
    return tuple(col * size + row if transposed else row * size + col for row, col in sources)


def _line_orders(size: int, thickness: int) -> Iterator[list[int]]:
    """The orders of the rows, or columns, that keep each group of `thickness` together."""
    for groups in permutations(range(0, size, thickness)):
        for inner in product(permutations(range(thickness)), repeat=len(groups)):
            yield [
                start + line for start, order in zip(groups, inner, strict=True) for line in order
            ]


def _generators(size: int) -> list[CellPermutation]:
    height, width = box_shape(size)
    same = range(size)
    return [
        *(_permutation(rows, same, transposed=False) for rows in _line_swaps(size, height)),
        *(_permutation(same, cols, transposed=False) for cols in _line_swaps(size, width)),
        _permutation(same, same, transposed=_transposes(size)),
    ]


def _line_swaps(size: int, thickness: int) -> Iterator[list[int]]:
    """Swap adjacent lines of the first group, or adjacent groups: these reach every order."""
    lines = list(range(size))
    for step, stop in (1, thickness), (thickness, size):
        for at in range(step, stop, step):
            before, after = lines[at - step : at], lines[at : at + step]
            yield lines[: at - step] + after + before + lines[at + step :]
