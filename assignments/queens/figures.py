"""The chessboard of a counterexample, with an attacking pair joined."""

from itertools import combinations

from grader import Case, Figure
from grader.figures import board

Square = tuple[int, int]


def is_solution(case: Case, answer: bool | None) -> Figure | None:
    (columns,) = case.args
    return _position(len(columns), list(enumerate(columns)))


def solve(case: Case, answer: list[int] | None) -> Figure | None:
    (n,) = case.args
    if answer is not None:
        return _position(n, list(enumerate(answer[:n])), "Your placement")
    if case.answer is not None:
        return _position(n, list(enumerate(case.answer)), "One solution")
    return None


def count_completions(case: Case, answer: int | None) -> Figure | None:
    n, queens = case.args
    return _position(n, queens, "The given queens") if queens else None


def _position(n: int, queens: list[Square], title: str = "") -> Figure | None:
    placed = [(row, col) for row, col in queens if 0 <= col < n]
    pieces = dict.fromkeys(placed, "♛")
    for pair in combinations(placed, 2):
        if line := _shared_line(*pair):
            caption = f"The boxed queens, on {pair[0]} and {pair[1]}, share a {line}."
            return board(n, n, pieces, clashes=[pair], boxed=pair, title=title, caption=caption)
    caption = "No two of these queens attack each other."
    if astray := [row for row, col in queens if not 0 <= col < n]:
        caption = f"The queen of row {astray[0]} is off the board."
    return board(n, n, pieces, title=title, caption=caption)


def _shared_line(one: Square, other: Square) -> str | None:
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    if down == 0:
        return "row"
    if across == 0:
        return "column"
    return "diagonal" if down == across else None
