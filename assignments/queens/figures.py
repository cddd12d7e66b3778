"""The chessboard of a counterexample, with an attacking pair joined."""

from itertools import combinations

from grader import Case, Figure
from grader.figures import board, counts, side_by_side
from grader.translation import tr

Square = tuple[int, int]


def is_solution(case: Case, answer: bool | None) -> Figure | None:
    (columns,) = case.args
    n = len(columns)
    drawn = _position(n, list(enumerate(columns)), tr("The {n}×{n} board", n=n))
    if answer is None and case.answer:
        verdict = tr("This is a solution.")
    elif answer is None:
        verdict = tr("This is no solution.")
    elif case.answer:
        verdict = tr("This is a solution, and you answer {answer}.", answer=answer)
    else:
        verdict = tr("This is no solution, and you answer {answer}.", answer=answer)
    return drawn and side_by_side(drawn, caption=f"{drawn.caption} {verdict}")


def solve(case: Case, answer: list[int] | None) -> Figure | None:
    (n,) = case.args
    if answer is None:
        found = case.answer and _position(n, list(enumerate(case.answer)), tr("One solution"))
        return side_by_side(found, caption=tr("This board has a solution."))
    yours = _position(n, list(enumerate(answer[:n])), tr("Your placement"), rows_to_fill=n)
    faults = [yours.caption] if yours else []
    if len(answer) > n:
        faults = [
            tr(
                "Your list has {length:,} entries, and the board is only {n}×{n}.",
                length=len(answer),
                n=n,
            )
        ]
    if case.answer is None:
        faults.append(tr("This board has no solution, so the answer is None."))
    return side_by_side(yours, caption=" ".join(faults))


def count_solutions(case: Case, answer: int | None) -> Figure | None:
    (n,) = case.args
    return counts(case.answer, answer, title=tr("Solutions on {n}×{n}", n=n))


def count_completions(case: Case, answer: int | None) -> Figure | None:
    n, queens = case.args
    given = _position(n, queens, tr("The given queens")) if queens else None
    found = counts(case.answer, answer, title=tr("Solutions with these queens"))
    return side_by_side(given, found, caption=given.caption if given else tr("No queen is given."))


def search_nodes(case: Case, answer: int | None) -> Figure | None:
    n, attempt = case.args
    caption = tr("The root, every partial placement and every dead end is a node.")
    title = tr("Attempt {attempt} on {n}×{n}", attempt=attempt, n=n)
    return counts(case.answer, answer, title=title, caption=caption)


def _position(n: int, queens: list[Square], title: str, rows_to_fill: int = 0) -> Figure | None:
    placed = [(row, col) for row, col in queens if 0 <= col < n]
    pieces = dict.fromkeys(placed, "♛")
    for pair in combinations(placed, 2):
        if caption := _attack(*pair):
            return board(n, n, pieces, clashes=[pair], boxed=pair, title=title, caption=caption)
    caption = tr("No two of these queens attack each other.")
    bare = sorted(set(range(rows_to_fill)) - {row for row, _ in placed})
    if astray := [row for row, col in queens if not 0 <= col < n]:
        caption = tr("The queen of row {row} is off the board.", row=astray[0])
    elif bare:
        caption = tr("The boxed rows have no queen.")
    boxed = [(row, col) for row in bare for col in range(n)]
    return board(n, n, pieces, boxed=boxed, title=title, caption=caption)


def _attack(one: Square, other: Square) -> str:
    """Say how two queens attack each other, if they do."""
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    if down == 0:
        return tr("The boxed queens, on {one} and {other}, share a row.", one=one, other=other)
    if across == 0:
        return tr("The boxed queens, on {one} and {other}, share a column.", one=one, other=other)
    if down == across:
        return tr("The boxed queens, on {one} and {other}, share a diagonal.", one=one, other=other)
    return ""
