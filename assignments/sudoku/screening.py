"""Keeping the grids on which any textbook search is short. Steps are counted, never timed."""

from collections.abc import Callable, Iterator
from itertools import islice, product
from math import isqrt

from .grids import Cell, Grid, blanked, blanks, givens


def screened(make: Callable[[], Grid], passes: Callable[..., bool], *, steps: int) -> Grid:
    """Make grids until one passes. Each failure raises the allowance a little, so this ends."""
    while not passes(grid := make(), steps=steps):
        steps += steps // 25
    return grid


def is_quick(grid: Grid, *, limit: int, steps: int) -> bool:
    """Whether 16 backtrackers each find `limit` solutions, or all there are, within `steps`.

    They take the first empty cell, or the first with the fewest candidates. They scan by rows or
    by columns, forwards or backwards, and try the digits upwards or downwards.
    """
    return all(
        count_steps(grid, order, limit, steps + 1, fewest_first=fewest, downwards=downwards)
        <= steps
        for fewest, order, downwards in product((False, True), scan_orders(grid), (False, True))
    )


def is_quick_by_fewest_candidates(grid: Grid, *, steps: int) -> bool:
    """Whether the eight of them that take the fewest candidates find a solution within `steps`."""
    return all(
        count_steps(grid, order, 1, steps + 1, fewest_first=True, downwards=downwards) <= steps
        for order, downwards in product(scan_orders(grid), (False, True))
    )


def is_quick_to_minimize(puzzle: Grid, *, steps: int) -> bool:
    """Whether the fewest candidates minimize it within `steps`, removing forwards or backwards."""
    return all(
        _minimizes_within(puzzle, removals, steps, restarting=False)
        for removals in (givens(puzzle), givens(puzzle)[::-1])
    )


def is_quick_to_minimize_with_restarts(puzzle: Grid, *, steps: int) -> bool:
    """Also, whether starting again after each removal takes at most about half as many more."""
    quick = _minimizes_within(puzzle, givens(puzzle), steps * 3 // 2, restarting=True)
    return quick and is_quick_to_minimize(puzzle, steps=steps)


def _minimizes_within(grid: Grid, removals: list[Cell], steps: int, *, restarting: bool) -> bool:
    """A restart is not run, but charged what the givens kept so far cost the first time."""
    spent_on_kept = 0
    for cell in removals:
        attempt, found, before = blanked(grid, [cell]), 0, steps
        for complete in _search(attempt, blanks(attempt), fewest_first=True, downwards=False):
            steps -= 1
            found += complete
            if steps < 0:
                return False
            if found == 2:
                spent_on_kept += before - steps
                break
        else:
            grid = attempt
            steps -= spent_on_kept if restarting else 0
    return steps >= 0


def scan_orders(grid: Grid) -> list[list[Cell]]:
    by_rows = blanks(grid)
    by_columns = sorted(by_rows, key=lambda cell: cell[::-1])
    return [by_rows, by_rows[::-1], by_columns, by_columns[::-1]]


def count_steps(
    grid: Grid, order: list[Cell], limit: int, most: int, *, fewest_first: bool, downwards: bool
) -> int:
    """Count the digits placed until `limit` solutions are found, but stop counting at `most`."""
    steps = found = 0
    for complete in islice(_search(grid, order, fewest_first, downwards), most):
        steps += 1
        found += complete
        if found == limit:
            break
    return steps


def _search(grid: Grid, order: list[Cell], fewest_first: bool, downwards: bool) -> Iterator[bool]:
    """Yield, for each digit placed, whether it completes the grid."""
    size, side = len(grid), isqrt(len(grid))

    def units(row: int, col: int) -> tuple[int, int, int]:
        return row, size + col, 2 * size + row // side * side + col // side

    lacking = [(1 << size) - 1] * (3 * size)  # For each unit, a bit for each digit it lacks.
    for row, col in givens(grid):
        for unit in units(row, col):
            lacking[unit] &= ~(1 << grid[row][col] - 1)
    digits = [1 << bit for bit in sorted(range(size), reverse=downwards)]

    stack = [([units(*cell) for cell in order], lacking)]
    while stack:
        left, lacking = stack.pop()
        if len(left) < len(order):
            yield not left
        if not left:
            continue
        looked_at = left if fewest_first else left[:1]
        counts = [(lacking[a] & lacking[b] & lacking[c]).bit_count() for a, b, c in looked_at]
        index = counts.index(min(counts))
        row, col, box = left[index]
        options = lacking[row] & lacking[col] & lacking[box]
        others = left[:index] + left[index + 1 :]
        for digit in reversed(digits):
            if options & digit:
                after = lacking.copy()
                for unit in left[index]:
                    after[unit] ^= digit
                stack.append((others, after))
