"""The vocabulary of Sudoku: grids, cells, boxes, units and the one rule."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import isqrt

Grid = list[list[int]]  # N rows of N digits, from 1 to N, or EMPTY.
Cell = tuple[int, int]  # (row, col), from 0.
Placement = tuple[int, int, int]  # (row, col, digit).
Unit = tuple[Cell, ...]  # A row, a column or a box.

EMPTY = 0


def box_shape(size: int) -> tuple[int, int]:
    """Return a box's (height, width): as square as `size` allows, never tall. O(√N).

    >>> box_shape(9), box_shape(6), box_shape(12)
    ((3, 3), (2, 3), (3, 4))
    """
    require_int("size", size, 1)
    height = max(divisor for divisor in range(1, isqrt(size) + 1) if size % divisor == 0)
    if height == 1 < size:
        raise ValueError(f"a grid of size {size} has no boxes, because {size} is prime")
    return height, size // height


def neighbours(size: int, cell: Cell) -> list[Cell]:
    """List the other cells of a cell's row, column and box, in reading order. O(N log N).

    >>> neighbours(4, (0, 0))
    [(0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (2, 0), (3, 0)]
    """
    box_shape(size)
    row, col = require_cell(size, cell)
    own_units = (units(size)[unit] for unit in units_of(size)[row, col])
    return sorted({other for unit in own_units for other in unit} - {(row, col)})


def is_valid(grid: Grid) -> bool:
    """Tell whether no digit repeats in a unit; the grid need not be full or solvable. O(N²).

    >>> is_valid(parse_grid("1... ..1. .... ....")), is_valid(parse_grid("1... .1.. .... ...."))
    (True, False)
    """
    require_grid(grid)
    return _first_repeat(grid) is None


def parse_grid(text: str) -> Grid:
    """Read one character a cell: `.` or 0 if empty, else 1-9, then A for 10 and so on. O(N²).

    White space is ignored.

    >>> parse_grid("1..4 .... 0020 ....")
    [[1, 0, 0, 4], [0, 0, 0, 0], [0, 0, 2, 0], [0, 0, 0, 0]]
    """
    symbols = "".join(text.split()).replace(".", "0")
    for symbol in symbols:
        if not (symbol.isascii() and symbol.isalnum()):
            raise ValueError(f"{symbol!r} is not a digit, a letter or '.'")
    size = isqrt(len(symbols))
    if size * size != len(symbols):
        raise ValueError(f"{len(symbols)} cells do not make a square grid")
    grid = from_flat([int(symbol, 36) for symbol in symbols], size)
    require_grid(grid)
    return grid


def cells(size: int) -> list[Cell]:
    """Every cell, in reading order."""
    return [(row, col) for row in range(size) for col in range(size)]


@cache
def units(size: int) -> tuple[Unit, ...]:
    """The N rows, then the N columns, then the N boxes in reading order."""
    height, width = box_shape(size)
    rows = [tuple((row, col) for col in range(size)) for row in range(size)]
    columns = [tuple((row, col) for row in range(size)) for col in range(size)]
    boxes = [
        tuple((top + row, left + col) for row in range(height) for col in range(width))
        for top, left in product(range(0, size, height), range(0, size, width))
    ]
    return (*rows, *columns, *boxes)


@cache
def units_of(size: int) -> dict[Cell, tuple[int, int, int]]:
    """Where each cell's row, column and box stand in `units(size)`."""
    height, width = box_shape(size)
    return {
        (row, col): (row, size + col, 2 * size + row // height * height + col // width)
        for row, col in cells(size)
    }


def givens(grid: Grid) -> list[Placement]:
    """The filled cells, in reading order."""
    return [(row, col, grid[row][col]) for row, col in cells(len(grid)) if grid[row][col] != EMPTY]


def from_placements(placements: Sequence[Placement], size: int) -> Grid:
    """A new grid that holds just these placements."""
    grid = [[EMPTY] * size for _ in range(size)]
    for row, col, digit in placements:
        grid[row][col] = digit
    return grid


def from_flat(digits: Sequence[int], size: int) -> Grid:
    """A new grid from its digits in reading order."""
    return [list(digits[row * size : (row + 1) * size]) for row in range(size)]


def require_int(name: str, value: int, least: int, most: int | None = None) -> None:
    """Refuse anything but an int in the range."""
    if type(value) is not int or value < least or (most is not None and value > most):
        allowed = f"of at least {least}" if most is None else f"from {least} to {most}"
        raise ValueError(f"{name} must be an int {allowed}, not {value!r}")


def require_cell(size: int, cell: Cell) -> Cell:
    """Refuse a cell that is not on the grid."""
    if not isinstance(cell, Sequence) or len(cell) != 2:
        raise ValueError(f"a cell must be a pair (row, col), not {cell!r}")
    row, col = cell
    require_int("the cell's row", row, 0, size - 1)
    require_int("the cell's column", col, 0, size - 1)
    return row, col


def require_square(square: Grid) -> int:
    """Refuse anything but N rows of N ints from 0 to N, and return N."""
    if not isinstance(square, list | tuple) or not square:
        raise ValueError(f"a grid must be a non-empty list of rows, not {square!r}")
    size = len(square)
    for row, digits in enumerate(square):
        if not isinstance(digits, list | tuple) or len(digits) != size:
            raise ValueError(f"row {row} must be a list of {size} digits, not {digits!r}")
        for col, digit in enumerate(digits):
            require_int(f"cell ({row}, {col})", digit, EMPTY, size)
    return size


def require_grid(grid: Grid) -> int:
    """Refuse what is not a grid, and return its size. Givens may conflict."""
    size = require_square(grid)
    box_shape(size)
    return size


def require_valid(grid: Grid) -> int:
    """Refuse a grid whose givens conflict, and return its size."""
    size = require_grid(grid)
    if repeat := _first_repeat(grid):
        raise ValueError(f"the givens conflict: {repeat}")
    return size


def require_solved(grid: Grid) -> int:
    """Refuse a grid that is not a solution, and return its size."""
    size = require_valid(grid)
    for row, col in cells(size):
        if grid[row][col] == EMPTY:
            raise ValueError(f"the grid must be full, but cell ({row}, {col}) is empty")
    return size


def _first_repeat(grid: Grid) -> str | None:
    for unit in units(len(grid)):
        holder: dict[int, Cell] = {}
        for row, col in unit:
            if (digit := grid[row][col]) in holder:
                return f"cells {holder[digit]} and {(row, col)} both hold {digit}"
            if digit != EMPTY:
                holder[digit] = (row, col)
    return None
