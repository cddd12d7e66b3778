"""The chessboard of a counterexample, with an attacking pair joined."""

from itertools import combinations

from grader import Case, Figure
from grader.figures import board, counts, side_by_side

Square = tuple[int, int]


def is_solution(case: Case, answer: bool | None) -> Figure | None:
    (columns,) = case.args
    n = len(columns)
    drawn = _position(n, list(enumerate(columns)), f"The {n}×{n} board")
    verdict = "This is a solution" if case.answer else "This is no solution"
    yours = "your code gave no True or False for it" if answer is None else f"you answer {answer}"
    return drawn and side_by_side(drawn, caption=f"{drawn.caption} {verdict}, and {yours}.")


def solve(case: Case, answer: list[int] | None) -> Figure | None:
    (n,) = case.args
    if answer is None:
        found = case.answer and _position(n, list(enumerate(case.answer)), "One solution")
        return side_by_side(found, caption="Your code gave no placement, but there is one.")
    yours = _position(n, list(enumerate(answer[:n])), "Your placement", rows_to_fill=n)
    faults = [yours.caption] if yours else []
    if len(answer) > n:
        faults = [f"Your list has {len(answer):,} entries, and the board is only {n}×{n}."]
    if case.answer is None:
        faults.append("This board has no solution, so the answer is None.")
    return side_by_side(yours, caption=" ".join(faults))


def count_solutions(case: Case, answer: int | None) -> Figure | None:
    (n,) = case.args
    return counts(case.answer, answer, title=f"Solutions on {n}×{n}")


def count_completions(case: Case, answer: int | None) -> Figure | None:
    n, queens = case.args
    given = _position(n, queens, "The given queens") if queens else None
    found = counts(case.answer, answer, title="Solutions with these queens")
    return side_by_side(given, found, caption=given.caption if given else "No queen is given.")


def search_nodes(case: Case, answer: int | None) -> Figure | None:
    n, attempt = case.args
    caption = "The root, every partial placement and every dead end is a node."
    return counts(case.answer, answer, title=f"Attempt {attempt} on {n}×{n}", caption=caption)


def _position(n: int, queens: list[Square], title: str, rows_to_fill: int = 0) -> Figure | None:
    placed = [(row, col) for row, col in queens if 0 <= col < n]
    pieces = dict.fromkeys(placed, "♛")
    for pair in combinations(placed, 2):
        if line := _shared_line(*pair):
            caption = f"The boxed queens, on {pair[0]} and {pair[1]}, share a {line}."
            return board(n, n, pieces, clashes=[pair], boxed=pair, title=title, caption=caption)
    caption = "No two of these queens attack each other."
    bare = sorted(set(range(rows_to_fill)) - {row for row, _ in placed})
    if astray := [row for row, col in queens if not 0 <= col < n]:
        caption = f"The queen of row {astray[0]} is off the board."
    elif bare:
        caption = "The boxed rows have no queen."
    boxed = [(row, col) for row in bare for col in range(n)]
    return board(n, n, pieces, boxed=boxed, title=title, caption=caption)


def _shared_line(one: Square, other: Square) -> str | None:
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    if down == 0:
        return "row"
    if across == 0:
        return "column"
    return "diagonal" if down == across else None
