"""The rules for answers that have many right forms."""

from itertools import combinations

from grader import Case, Wrong
from grader.translation import tr


def any_solution(case: Case, columns: list[int] | None) -> None:
    """Accept any n queens at peace, and None only where there is no solution."""
    (n,) = case.args
    if columns is None:
        if case.answer is not None:
            raise Wrong(tr("returned None, but the {n}×{n} board has a solution", n=n))
    elif fault := _first_fault(n, columns):
        if case.answer is None:
            fault = tr("{fault}; this board has no solution, so the answer is None", fault=fault)
        raise Wrong(fault)


def hopeless(case: Case, value: object) -> None:
    """Recognise placements on 4×4 that no list of free columns or half-filled board looks like."""
    if value in ([0, 1, 3, 2], [1, 0, 3, 2]):
        raise Wrong(
            tr(
                "Its queens in rows 0 and 1 already share a diagonal, so a pruned search stops "
                "at those two."
            )
        )
    if value == [2, 0, 3, 1] and case.args[1:] == ([(0, 1)],):
        raise Wrong(
            tr("Its queen in row 0 is not the given one, so a pruned search never places her.")
        )


def _first_fault(n: int, columns: list[int]) -> str | None:
    if len(columns) != n:
        return tr("your placement has length {length}, but n is {n}", length=len(columns), n=n)
    for row, col in enumerate(columns):
        if not 0 <= col < n:
            return tr(
                "your queen in row {row} is in column {col}, but the columns are 0 to {last}",
                row=row,
                col=col,
                last=n - 1,
            )
    for one, other in combinations(enumerate(columns), 2):
        if one[1] == other[1]:
            return tr("your queens on {one} and {other} share a column", one=one, other=other)
        if abs(one[1] - other[1]) == other[0] - one[0]:
            return tr("your queens on {one} and {other} share a diagonal", one=one, other=other)
    return None
