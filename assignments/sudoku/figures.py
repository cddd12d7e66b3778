"""The grid of a counterexample: its givens, the entries returned, and the clash."""

from collections.abc import Collection
from itertools import combinations, product
from math import isqrt
from typing import Any

from grader import Case, Figure
from grader.figures import grid, side_by_side

Cell = tuple[int, int]
Grid = list[list[int]]

MOST_ITEMS = 1000  # Of an answer. No right one comes near.


def neighbours(case: Case, answer: list[Cell] | None) -> Figure | None:
    size, cell = case.args
    expected = set(case.answer)
    given = expected if answer is None else set(answer[:MOST_ITEMS])
    cells = [["*" if (r, c) == cell else None for c in range(size)] for r in range(size)]
    return grid(
        cells,
        block=isqrt(size),
        shaded=expected,
        circled=expected - given,
        boxed=given - expected,
        caption=f"The neighbours of {cell}, at the star."
        + _if(expected - given, "Those you miss are circled.")
        + _if(given - expected, "Cells of yours that do not belong are boxed, if on the grid."),
    )


def is_valid(case: Case, answer: bool | None) -> Figure | None:
    (puzzle,) = case.args
    return _with_clash(puzzle, puzzle) or _draw(puzzle, puzzle, caption="No digit repeats.")


def candidates(case: Case, answer: list[int] | None) -> Figure | None:
    puzzle, cell = case.args
    offered = (answer or [])[:MOST_ITEMS]
    for other in _filled(puzzle):
        digit = puzzle[other[0]][other[1]]
        if digit in offered and (unit := _shared_unit(cell, other, len(puzzle))):
            caption = f"The circled cell cannot hold {digit}: the boxed cell in its {unit} does."
            marks = {"circled": [cell], "boxed": [other], "clashes": [(cell, other)]}
            return _draw(puzzle, puzzle, caption=caption, **marks)
    return _draw(puzzle, puzzle, circled=[cell], caption=f"The cell {cell} is circled.")


def hidden_singles(case: Case, answer: list[tuple[int, int, int]] | None) -> Figure | None:
    (puzzle,) = case.args
    given = set((answer or [])[:MOST_ITEMS])
    missed = {(r, c): digit for r, c, digit in set(case.answer) - given}
    extra = {(r, c): digit for r, c, digit in given - set(case.answer)}
    entries = missed | extra
    filled = [
        [d or entries.get((r, c), 0) for c, d in enumerate(row)] for r, row in enumerate(puzzle)
    ]
    caption = _if(missed.keys() - extra, "Hidden singles that you miss are circled.")
    caption += _if(extra, "Yours that are not hidden singles are boxed.")
    return _draw(
        filled, puzzle, circled=missed.keys() - extra, boxed=extra, caption=caption.strip()
    )


def solve(case: Case, answer: Grid | None) -> Figure | None:
    (puzzle,) = case.args
    if conflict := _with_clash(puzzle, puzzle, "The puzzle"):
        return conflict
    if answer is None or not _is_like(answer, puzzle):
        solution = case.answer and _draw(case.answer, puzzle, title="One solution")
        return side_by_side(_draw(puzzle, puzzle, title="The puzzle"), solution)
    if changed := _differing(_filled(puzzle), answer, puzzle):
        return _beside_the_puzzle(answer, puzzle, changed, "The boxed givens were changed.")
    digits = range(1, len(puzzle) + 1)
    unfilled = [(r, c) for r, c in _cells(puzzle) if answer[r][c] not in digits]
    caption = f"The boxed cells hold no digit from 1 to {len(puzzle)}." if unfilled else ""
    clash = _with_clash(answer, puzzle, "Your grid")
    return clash or _draw(answer, puzzle, boxed=unfilled, title="Your grid", caption=caption)


def count_solutions(case: Case, answer: int | None) -> Figure | None:
    puzzle, _ = case.args
    return _with_clash(puzzle, puzzle, "The puzzle") or _draw(puzzle, puzzle, title="The puzzle")


def minimize(case: Case, answer: Grid | None) -> Figure | None:
    (puzzle,) = case.args
    if answer is None or not _is_like(answer, puzzle):
        return _draw(puzzle, puzzle, title="The puzzle")
    if foreign := _differing(_filled(answer), answer, puzzle):
        return _beside_the_puzzle(answer, puzzle, foreign, "The boxed digits are not givens.")
    return side_by_side(
        _draw(puzzle, puzzle, title="The puzzle"),
        _draw(answer, answer, title="Your givens"),
        _draw(case.answer, case.answer, title="One right answer"),
    )


def exact_cover(case: Case, answer: list[int] | None) -> Figure | None:
    n_columns, rows = case.args
    title, chosen = ("Your rows", answer) if answer is not None else ("One cover", case.answer)
    taken = [row for row in (chosen or [])[:MOST_ITEMS] if 0 <= row < len(rows)]
    counts = [sum(col in rows[row] for row in taken) for col in range(n_columns)]
    cells: list[list[object]] = [
        ["x" if col in row else None for col in range(n_columns)] for row in rows
    ]
    if chosen is None:
        return grid(cells, caption="Each row has an x in the columns it covers.")
    wrong = [(len(rows), col) for col, count in enumerate(counts) if count != 1]
    return grid(
        [*cells, counts],
        row_names=[*(f"{'take ' * (row in taken)}{row}" for row in range(len(rows))), "covered"],
        shaded=list(product(set(taken), range(n_columns))),
        boxed=wrong,
        title=title,
        caption="The last line counts the chosen rows in each column."
        + _if(wrong, "Counts other than 1 are boxed."),
    )


def _draw(digits: Grid, givens: Grid, **options: Any) -> Figure | None:
    cells = [[digit or None for digit in row] for row in digits]
    return grid(cells, block=isqrt(len(givens)), shaded=_filled(givens), **options)


def _with_clash(digits: Grid, givens: Grid, title: str = "") -> Figure | None:
    """Draw the grid only if a digit repeats."""
    for one, other in combinations(_filled(digits), 2):
        same = digits[one[0]][one[1]] == digits[other[0]][other[1]]
        if same and (unit := _shared_unit(one, other, len(digits))):
            caption = f"The boxed cells, {one} and {other}, repeat a digit in one {unit}."
            pair = (one, other)
            return _draw(digits, givens, clashes=[pair], boxed=pair, title=title, caption=caption)
    return None


def _beside_the_puzzle(answer: Grid, puzzle: Grid, wrong: list[Cell], why: str) -> Figure | None:
    return side_by_side(
        _draw(puzzle, puzzle, title="The puzzle"),
        _draw(answer, puzzle, boxed=wrong, title="Your grid"),
        caption=why,
    )


def _shared_unit(one: Cell, other: Cell, size: int) -> str | None:
    if one[0] == other[0]:
        return "row"
    if one[1] == other[1]:
        return "column"
    side = isqrt(size)
    return "box" if all(a // side == b // side for a, b in zip(one, other, strict=True)) else None


def _cells(digits: Grid) -> list[Cell]:
    return list(product(range(len(digits)), range(len(digits))))


def _filled(digits: Grid) -> list[Cell]:
    return [(r, c) for r, c in _cells(digits) if digits[r][c]]


def _differing(cells: list[Cell], one: Grid, other: Grid) -> list[Cell]:
    return [(r, c) for r, c in cells if one[r][c] != other[r][c]]


def _is_like(answer: Grid, puzzle: Grid) -> bool:
    return len(answer) == len(puzzle) and all(len(row) == len(puzzle) for row in answer)


def _if(cells: Collection[object], sentence: str) -> str:
    return f" {sentence}" if cells else ""
