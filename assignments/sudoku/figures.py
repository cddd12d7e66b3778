"""The grid of a counterexample: its givens, the entries returned, and the clash."""

from collections import Counter
from itertools import combinations, product
from math import isqrt
from typing import Any

from grader import Case, Figure
from grader.figures import counts, grid, side_by_side
from grader.translation import phrase, tr

Cell = tuple[int, int]
Grid = list[list[int]]

MOST_ITEMS = 1000  # Of an answer. No right one comes near.

_RULED_OUT_IN = {
    "row": phrase("The circled cell cannot hold {digit}: the boxed cell in its row does."),
    "column": phrase("The circled cell cannot hold {digit}: the boxed cell in its column does."),
    "box": phrase("The circled cell cannot hold {digit}: the boxed cell in its box does."),
}
_REPEAT_IN = {
    "row": phrase("The boxed cells, {one} and {other}, repeat a digit in one row."),
    "column": phrase("The boxed cells, {one} and {other}, repeat a digit in one column."),
    "box": phrase("The boxed cells, {one} and {other}, repeat a digit in one box."),
}


def neighbours(case: Case, answer: list[Cell] | None) -> Figure | None:
    size, cell = case.args
    expected = set(case.answer)
    given = Counter(expected if answer is None else answer[:MOST_ITEMS])
    missed, extra = expected - given.keys(), given.keys() - expected
    repeated = {other: f"×{times}" for other, times in given.items() if times > 1}
    labels = {cell: "*"} | repeated
    return grid(
        [[labels.get((r, c)) for c in range(size)] for r in range(size)],
        block=isqrt(size),
        shaded=expected,
        circled=missed,
        boxed={*extra, *repeated},
        caption=tr("The neighbours of {cell}, at the star, are shaded.", cell=cell)
        + _if(missed, tr("Those you miss are circled."))
        + _if(extra, tr("Cells of yours that do not belong are boxed, if on the grid."))
        + _if(repeated, tr("A boxed ×2 is one that you list twice.")),
    )


def is_valid(case: Case, answer: bool | None) -> Figure | None:
    (puzzle,) = case.args
    drawn = _with_clash(puzzle, puzzle) or _draw(puzzle, puzzle, caption=tr("No digit repeats."))
    yours = _if(answer is not None, tr("You answer {answer}.", answer=answer))
    return drawn and side_by_side(drawn, caption=drawn.caption + yours)


def candidates(case: Case, answer: list[int] | None) -> Figure | None:
    puzzle, cell = case.args
    offered = (answer or [])[:MOST_ITEMS]
    for other in _filled(puzzle):
        digit = puzzle[other[0]][other[1]]
        if digit in offered and (unit := _shared_unit(cell, other, len(puzzle))):
            caption = tr(_RULED_OUT_IN[unit], digit=digit)
            marks = {"circled": [cell], "boxed": [other], "clashes": [(cell, other)]}
            return _draw(puzzle, puzzle, caption=caption, **marks)
    digits = None if answer is None else _digits(case.answer, offered)
    caption = tr("The cell {cell} is circled.", cell=cell)
    caption += _if(digits, tr("Each digit that you miss, add or repeat is boxed."))
    return side_by_side(_draw(puzzle, puzzle, circled=[cell]), digits, caption=caption)


def hidden_singles(case: Case, answer: list[tuple[int, int, int]] | None) -> Figure | None:
    (puzzle,) = case.args
    listed = Counter((answer or [])[:MOST_ITEMS])
    given = set(listed)
    repeated = {(r, c): digit for (r, c, digit), times in listed.items() if times > 1}
    missed = {(r, c): digit for r, c, digit in set(case.answer) - given}
    extra = {(r, c): digit for r, c, digit in given - set(case.answer)}
    due = {(r, c): digit for r, c, digit in case.answer} | missed
    right = _with_entries(puzzle, due, circled=missed, title=tr("Expected"))
    if answer is None:
        return side_by_side(right, caption=tr("The hidden singles are circled.") if due else "")
    entries = {(r, c): digit for r, c, digit in listed} | repeated | extra
    yours = _with_entries(puzzle, entries, boxed=extra | repeated, title=tr("Yours"))
    caption = _if(missed, tr("Hidden singles that you miss are circled."))
    caption += _if(extra, tr("Yours that are not hidden singles are boxed."))
    caption += _if(repeated, tr("Those that you list more than once are boxed."))
    is_off = extra.keys() - set(_cells(puzzle))
    caption += _if(is_off, tr("Some of yours are off the grid."))
    return side_by_side(right, yours, caption=caption.strip())


def solve(case: Case, answer: Grid | None) -> Figure | None:
    (puzzle,) = case.args
    if conflict := _with_clash(puzzle, puzzle, tr("The puzzle")):
        yours = _if(answer is not None, tr("So the answer is None, and you return a grid."))
        return side_by_side(conflict, caption=conflict.caption + yours)
    if answer is None or not _is_like(answer, puzzle):
        solution = case.answer and _draw(case.answer, puzzle, title=tr("One solution"))
        caption = _if(solution, tr("This puzzle has a solution."))
        caption += _if(answer is not None, tr("Your grid is not of the puzzle's size."))
        return side_by_side(_the_puzzle(puzzle), solution, caption=caption.strip())
    if changed := _differing(_filled(puzzle), answer, puzzle):
        return _beside_the_puzzle(answer, puzzle, changed, tr("The boxed givens were changed."))
    digits = range(1, len(puzzle) + 1)
    unfilled = [(r, c) for r, c in _cells(puzzle) if answer[r][c] not in digits]
    caption = (
        tr("The boxed cells hold no digit from 1 to {size}.", size=len(puzzle)) if unfilled else ""
    )
    clash = _with_clash(answer, puzzle, tr("Your grid"))
    return clash or _draw(answer, puzzle, boxed=unfilled, title=tr("Your grid"), caption=caption)


def count_solutions(case: Case, answer: int | None) -> Figure | None:
    puzzle, limit = case.args
    drawn = _with_clash(puzzle, puzzle, tr("The puzzle")) or _the_puzzle(puzzle)
    found = counts(case.answer, answer, title=tr("Solutions, up to {limit}", limit=limit))
    return side_by_side(drawn, found, caption=drawn.caption if drawn else "")


def minimize(case: Case, answer: Grid | None) -> Figure | None:
    (puzzle,) = case.args
    if answer is None or not _is_like(answer, puzzle):
        return _the_puzzle(puzzle)
    if foreign := _differing(_filled(answer), answer, puzzle):
        return _beside_the_puzzle(answer, puzzle, foreign, tr("The boxed digits are not givens."))
    # Each fact is a right answer, with one bit for each cell that it keeps.
    kept, cells = set(_filled(answer)), _cells(puzzle)
    right = ({cell for bit, cell in enumerate(cells) if mask >> bit & 1} for mask in case.facts)
    nearest = min(right, key=lambda givens: len(givens - kept))
    if lacking := nearest - kept:
        caption = tr("Your grid has several solutions. With the circled givens back, it has one.")
        yours = _draw(answer, answer, circled=lacking, title=tr("Your givens"))
    else:
        caption = _if(
            kept - nearest, tr("The boxed givens can still go, and one solution remains.")
        )
        yours = _draw(answer, answer, boxed=kept - nearest, title=tr("Your givens"))
    return side_by_side(_the_puzzle(puzzle), yours, caption=caption.strip())


def exact_cover(case: Case, answer: list[int] | None) -> Figure | None:
    n_columns, rows = case.args
    chosen = case.answer if answer is None else answer
    taken = [row for row in (chosen or [])[:MOST_ITEMS] if 0 <= row < len(rows)]
    covered = [sum(col in rows[row] for row in taken) for col in range(n_columns)]
    cells: list[list[object]] = [
        ["x" if col in row else None for col in range(n_columns)] for row in rows
    ]
    if chosen is None:
        return grid(cells, caption=tr("Each row has an x in the columns it covers."))
    wrong = [(len(rows), col) for col, count in enumerate(covered) if count != 1]
    names = [tr("take {row}", row=row) if row in taken else row for row in range(len(rows))]
    return grid(
        [*cells, covered],
        row_names=[*names, tr("covered")],
        shaded=list(product(set(taken), range(n_columns))),
        boxed=wrong,
        title=tr("One cover") if answer is None else tr("Your rows"),
        caption=tr("The last line counts the chosen rows in each column.")
        + _if(wrong, tr("Counts other than 1 are boxed."))
        + _if(case.answer is None, tr("There is no cover, so the answer is None."))
        + _if(set(chosen) - set(range(len(rows))), tr("Some of your numbers are no row's index.")),
    )


def _digits(expected: list[int], offered: list[int]) -> Figure | None:
    """Set the two lists of candidates one above the other."""
    digits = sorted({*expected, *offered})
    due, given = ([row.count(digit) for digit in digits] for row in (expected, offered))
    return grid(
        [[f"×{n}" if n > 1 else "x" if n else None for n in row] for row in (due, given)],
        row_names=[tr("expected"), tr("yours")],
        col_names=digits,
        boxed=[(1, col) for col in range(len(digits)) if due[col] != given[col]],
        title=tr("Candidates"),
    )


def _draw(digits: Grid, givens: Grid, **options: Any) -> Figure | None:
    cells = [[digit or None for digit in row] for row in digits]
    return grid(cells, block=isqrt(len(givens)), shaded=_filled(givens), **options)


def _with_entries(puzzle: Grid, entries: dict[Cell, int], **options: Any) -> Figure | None:
    filled = [[entries.get((r, c), d) for c, d in enumerate(row)] for r, row in enumerate(puzzle)]
    return _draw(filled, puzzle, **options)


def _the_puzzle(puzzle: Grid) -> Figure | None:
    return _draw(puzzle, puzzle, title=tr("The puzzle"))


def _with_clash(digits: Grid, givens: Grid, title: str = "") -> Figure | None:
    """Draw the grid only if a digit repeats."""
    for one, other in combinations(_filled(digits), 2):
        same = digits[one[0]][one[1]] == digits[other[0]][other[1]]
        if same and (unit := _shared_unit(one, other, len(digits))):
            caption = tr(_REPEAT_IN[unit], one=one, other=other)
            pair = (one, other)
            return _draw(digits, givens, clashes=[pair], boxed=pair, title=title, caption=caption)
    return None


def _beside_the_puzzle(answer: Grid, puzzle: Grid, wrong: list[Cell], why: str) -> Figure | None:
    return side_by_side(
        _the_puzzle(puzzle),
        _draw(answer, puzzle, boxed=wrong, title=tr("Your grid")),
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


def _if(applies: object, sentence: str) -> str:
    return f" {sentence}" if applies else ""
