"""grades.csv: a row for everyone, with a blank score where there is no grade.

Scripts read its headers and statuses, so those are the same in every language.
"""

from collections.abc import Iterator

from grader import ClassRun, Result, write_atomically

from .cells import as_csv, inert

COLUMNS = ("student", "score", "max_score", "name", "status", "raw_score", "adjustments", "notes")
_ABSENT = "nothing to grade"


def write(run: ClassRun) -> None:
    write_atomically(run.folder / "grades.csv", as_csv(_rows(run)))


def _rows(run: ClassRun) -> Iterator[list[str]]:
    first = next(run.results(), None)
    functions = list(dict.fromkeys(check.function for check in first.checks)) if first else []
    more = [f"{function} points" for function in functions]
    more += [inert(f"{mark.item} mark") for mark in first.marks] if first else []
    more += ["attempt"] if first and first.attempts else []
    yield [*COLUMNS, *more]
    remarks: dict[str, list[str]] = {}
    for what, why in run.remarks:
        remarks.setdefault(what, []).append(why)
    for result in run.results():
        row = _row(result, remarks.get(result.student, []))
        row += [_points(result, function) for function in functions]
        row += [_number(mark.points) for mark in result.marks]
        yield row + [str(attempt.number) for attempt in result.attempts if attempt.counts]
    most, blanks = _number(first.max_score if first else None), [""] * len(more)
    for student, name in run.absent:
        notes = inert(" | ".join(remarks.get(student, [])))
        yield [inert(student), "", most, inert(name), _ABSENT, "", "", notes, *blanks]


def _row(result: Result, remarks: list[str]) -> list[str]:
    flags = (*remarks, *result.flags)
    no_score = "to mark" if result.to_mark else "grader fault"
    status = no_score if result.score is None else "review" if flags else "graded"
    adjustments = (f"{each.reason} ({each.points:+g})" for each in result.adjustments)
    return [
        inert(result.student),
        _number(result.score),
        _number(result.max_score),
        inert(result.name),
        status,
        _number(result.raw_score),
        inert(" | ".join(adjustments)),
        inert(" | ".join(dict.fromkeys((*flags, *result.notes)))[:1000]),
    ]


def _points(result: Result, function: str) -> str:
    earned = sum(check.score for check in result.checks if check.function == function)
    return "" if result.raw_score is None else _number(round(earned, 2))


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}".rstrip("0").removesuffix(".")
