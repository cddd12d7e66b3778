"""The board of a counterexample: the knight's path, and where it goes wrong."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from grader import Case, Figure
from grader.figures import board, counts, grid, side_by_side
from grader.translation import phrase, tr

Square = tuple[int, int]

KNIGHT = "♞"
JUMP = 2  # How far past the edge a move can land.


def moves(case: Case, answer: list[Square] | None) -> Figure | None:
    rows, cols, square = case.args
    return _choices(rows, cols, [square], case.answer, answer)


def warnsdorff_choices(case: Case, answer: list[Square] | None) -> Figure | None:
    rows, cols, path = case.args
    return _choices(rows, cols, path, case.answer, answer)


def is_tour(case: Case, answer: bool | None) -> Figure | None:
    rows, cols, path = case.args
    drawn = _walk(rows, cols, path, tr("The path"))
    return drawn and side_by_side(drawn, caption=drawn.caption + _your_answer(answer))


def has_closed_tour(case: Case, answer: bool | None) -> Figure | None:
    rows, cols = case.args
    if case.answer:
        claim = phrase("The {rows}×{cols} board has a closed tour.")
    elif rows * cols % 2:
        claim = phrase(
            "The {rows}×{cols} board has no closed tour: each move changes colour, "
            "and one colour has a square more."
        )
    else:
        claim = phrase("The {rows}×{cols} board has no closed tour.")
    caption = tr(claim, rows=rows, cols=cols)
    drawn = board(rows, cols)
    if drawn and (stuck := _dead_ends(rows, cols)):
        drawn = board(rows, cols, circled=stuck)
        caption += " " + tr("From a circled square, a knight has fewer than two moves.")
    return side_by_side(drawn, caption=caption + _your_answer(answer))


def find_tour(case: Case, answer: list[Square] | None) -> Figure | None:
    rows, cols, start = case.args
    if answer is None and case.answer is None:
        return count_tours(case, None)
    if answer is None:
        tour = _walk(rows, cols, case.answer, tr("One tour"), start)
        return side_by_side(tour, caption=tr("A tour starts on {start}.", start=start))
    yours = _walk(rows, cols, answer, tr("Your path"), start)
    if yours and case.answer is None:
        remedy = tr("No tour starts on {start}, so the answer is None, not a list.", start=start)
        return side_by_side(yours, caption=f"{yours.caption} {remedy}")
    return yours


def count_tours(case: Case, answer: int | None) -> Figure | None:
    rows, cols, start = case.args
    tours = counts(case.answer, answer, title=tr("Tours from there"))
    caption = tr("The knight starts on {start}.", start=start)
    return side_by_side(board(rows, cols, {start: KNIGHT}), tours, caption=caption)


def large_tour(case: Case, answer: list[Square] | None) -> Figure | None:
    rows, cols = case.args
    return None if answer is None else _walk(rows, cols, answer, tr("Your path"))


def _your_answer(answer: bool | None) -> str:
    return "" if answer is None else " " + tr("You answer {answer}.", answer=answer)


def _dead_ends(rows: int, cols: int) -> list[Square]:
    """A closed tour enters each square by one move, and leaves it by another."""
    jumps = [(r, c) for r, c in product(range(-JUMP, JUMP + 1), repeat=2) if abs(r * c) == 2]
    return [
        (row, col)
        for row, col in product(range(rows), range(cols))
        if sum(0 <= row + r < rows and 0 <= col + c < cols for r, c in jumps) < 2
    ]


def _choices(
    rows: int, cols: int, path: list[Square], expected: list[Square], answer: list[Square] | None
) -> Figure | None:
    labels = _steps(path) | {path[-1]: KNIGHT}
    if expected:
        caption = tr("The squares to return are circled.")
    else:
        caption = tr("There is no square to return.")
    right = board(rows, cols, labels, path=path, circled=expected, title=tr("Expected"))
    if answer is None:
        return side_by_side(right, caption=caption)
    given = Counter(answer[: 2 * rows * cols + 8])
    wrong, missed = given.keys() - expected, set(expected) - given.keys()
    repeated = {square: f"×{times}" for square, times in given.items() if times > 1}
    is_off = any(not (0 <= row < rows and 0 <= col < cols) for row, col in given)
    caption += " " + tr("Yours that do not belong are boxed.") if wrong else ""
    caption += " " + tr("Some of yours are off the board, which is shaded.") if is_off else ""
    caption += " " + tr("A boxed ? is one that you miss.") if missed else ""
    caption += " " + tr("A boxed ×2 is one that you list twice.") if repeated else ""
    labels |= repeated | dict.fromkeys(missed, "?")
    boxed = {*wrong, *missed, *repeated}
    circled = given.keys() - boxed
    yours = _with_margin(rows, cols, labels, circled, boxed) if is_off else None
    yours = yours or board(
        rows, cols, labels, path=path, circled=circled, boxed=boxed, title=tr("Yours")
    )
    return side_by_side(right, yours, caption=caption)


def _with_margin(
    rows: int, cols: int, labels: dict[Square, object], circled: set[Square], boxed: set[Square]
) -> Figure | None:
    """Draw the squares around the board too, as far as the boxed ones reach."""

    def span(size: int, axis: int) -> range:
        reached = [0, size - 1, *(square[axis] for square in boxed)]
        return range(max(min(reached), -JUMP), min(max(reached) + 1, size + JUMP))

    def moved(squares: Iterable[Square]) -> list[Square]:
        return [(row - down.start, col - across.start) for row, col in squares]

    down, across = span(rows, 0), span(cols, 1)
    return grid(
        [[labels.get((row, col)) for col in across] for row in down],
        row_names=down,
        col_names=across,
        shaded=moved(product(range(rows), range(cols))),
        circled=moved(circled),
        boxed=moved(boxed),
        title=tr("Yours"),
    )


def _walk(
    rows: int, cols: int, path: list[Square], title: str, start: Square | None = None
) -> Figure | None:
    """Draw the path up to its first illegal step or, if it has none, with what it misses."""
    squares = set(product(range(rows), range(cols)))
    unvisited = squares.copy()
    for index, square in enumerate(path):
        last = path[index - 1 : index]
        if square not in squares and last:
            fault = phrase("The step to path[{index}] leaves the board, from the boxed square.")
        elif square not in squares:
            fault = phrase("path[0] is off the board.")
        elif square not in unvisited:
            fault = phrase("The step to path[{index}] comes back to {square}.")
        elif last and abs((square[0] - last[0][0]) * (square[1] - last[0][1])) != 2:
            fault = phrase(
                "The step to path[{index}] goes from {origin} to {square}, "
                "which is not a knight's move."
            )
        elif not last and start not in (None, square):
            fault = phrase("path[0] is {square}, not the start, {start}.")
        else:
            unvisited.remove(square)
            continue
        return board(
            rows,
            cols,
            _steps(path[: index + 1]),
            path=path[:index],
            clashes=[(origin, square) for origin in last],
            boxed=[*last, square],
            title=title,
            caption=tr(fault, index=index, origin=path[index - 1], square=square, start=start),
        )
    if unvisited:
        caption = tr("The boxed squares are never visited.")
    else:
        caption = tr("This path is a tour.")
    return board(rows, cols, _steps(path), path=path, boxed=unvisited, title=title, caption=caption)


def _steps(path: list[Square]) -> dict[Square, object]:
    """Label each square with its first visit."""
    return {square: index for index, square in reversed(list(enumerate(path)))}
