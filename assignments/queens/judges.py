"""The rules for answers that have many right forms."""

from itertools import combinations

from grader import Case, Wrong


def any_solution(case: Case, columns: list[int] | None) -> None:
    """Accept any n queens at peace, and None only where there is no solution."""
    (n,) = case.args
    if columns is None:
        if case.answer is not None:
            raise Wrong(f"returned None, but the {n}×{n} board has a solution")
    elif fault := _first_fault(n, columns):
        remedy = "; this board has no solution, so the answer is None"
        raise Wrong(fault + remedy if case.answer is None else fault)


def _first_fault(n: int, columns: list[int]) -> str | None:
    if len(columns) != n:
        return f"your placement has length {len(columns)}, but n is {n}"
    for row, col in enumerate(columns):
        if not 0 <= col < n:
            return f"your queen in row {row} is in column {col}, but the columns are 0 to {n - 1}"
    for one, other in combinations(enumerate(columns), 2):
        if one[1] == other[1]:
            return f"your queens on {one} and {other} share a column"
        if abs(one[1] - other[1]) == other[0] - one[0]:
            return f"your queens on {one} and {other} share a diagonal"
    return None
