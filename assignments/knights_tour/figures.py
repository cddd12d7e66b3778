"""The board of a counterexample: the knight's path, and where it goes wrong."""

from itertools import product

from grader import Case, Figure
from grader.figures import board, side_by_side

Square = tuple[int, int]

KNIGHT = "♞"


def moves(case: Case, answer: list[Square] | None) -> Figure | None:
    rows, cols, square = case.args
    return _choices(rows, cols, [square], case.answer, answer)


def warnsdorff_choices(case: Case, answer: list[Square] | None) -> Figure | None:
    rows, cols, path = case.args
    return _choices(rows, cols, path, case.answer, answer)


def is_tour(case: Case, answer: bool | None) -> Figure | None:
    rows, cols, path = case.args
    return _walk(rows, cols, path, "The path")


def find_tour(case: Case, answer: list[Square] | None) -> Figure | None:
    rows, cols, start = case.args
    if answer is not None:
        return _walk(rows, cols, answer, "Your path", start)
    if case.answer is not None:
        return _walk(rows, cols, case.answer, "One tour", start)
    return count_tours(case, None)


def count_tours(case: Case, answer: int | None) -> Figure | None:
    rows, cols, start = case.args
    return board(rows, cols, {start: KNIGHT}, caption=f"The knight starts on {start}.")


def large_tour(case: Case, answer: list[Square] | None) -> Figure | None:
    rows, cols = case.args
    return None if answer is None else _walk(rows, cols, answer, "Your path")


def _choices(
    rows: int, cols: int, path: list[Square], expected: list[Square], answer: list[Square] | None
) -> Figure | None:
    labels = _steps(path) | {path[-1]: KNIGHT}
    caption = "The squares to return are circled." if expected else "There is no square to return."
    right = board(rows, cols, labels, path=path, circled=expected, title="Expected")
    if answer is None:
        return side_by_side(right, caption=caption)
    given = set(answer[: 2 * rows * cols])
    shown = given & set(product(range(rows), range(cols)))
    wrong = shown - set(expected)
    caption += " Yours that do not belong are boxed." if wrong else ""
    caption += " Some of yours are off the board." if given != shown else ""
    yours = board(rows, cols, labels, path=path, circled=shown - wrong, boxed=wrong, title="Yours")
    return side_by_side(right, yours, caption=caption)


def _walk(
    rows: int, cols: int, path: list[Square], title: str, start: Square | None = None
) -> Figure | None:
    """Draw the path up to its first illegal step or, if it has none, with what it misses."""
    squares = set(product(range(rows), range(cols)))
    unvisited = squares.copy()
    for index, square in enumerate(path):
        last = path[index - 1 : index]
        if square not in squares:
            fault = "leaves the board, from the boxed square" if last else "is off the board"
        elif square not in unvisited:
            fault = f"comes back to {square}"
        elif last and abs((square[0] - last[0][0]) * (square[1] - last[0][1])) != 2:
            fault = f"goes from {last[0]} to {square}, which is not a knight's move"
        elif not last and start not in (None, square):
            fault = f"is {square}, not the start, {start}"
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
            caption=f"The step to path[{index}] {fault}." if last else f"path[0] {fault}.",
        )
    caption = "The boxed squares are never visited." if unvisited else "This path is a tour."
    return board(rows, cols, _steps(path), path=path, boxed=unvisited, title=title, caption=caption)


def _steps(path: list[Square]) -> dict[Square, object]:
    """Label each square with its first visit."""
    return {square: index for index, square in reversed(list(enumerate(path)))}
