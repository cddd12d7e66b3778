"""One student's result, as a page that needs no other file."""

from pathlib import Path

from grader import CheckResult, Result, write_atomically
from grader.provisional.support import in_language_of

from .findings import functions_of, problems_of
from .listing import listings_of
from .pages import INSTRUCTOR_FOLDER, STUDENT_FOLDER, render_page


def render(result: Result, *, for_instructor: bool = False) -> str:
    problems = problems_of(result)
    with in_language_of(result):
        return render_page(
            __name__,
            "student",
            result=result,
            problems=problems,
            problem_numbers={
                c.id: n for n, problem in enumerate(problems, 1) for c in problem.checks
            },
            functions=functions_of(result),
            wasteful=_wasteful(result),
            is_pointed=any(c.pointers or c.growth or c.patch for c in result.checks),
            listings=listings_of(result),
            for_instructor=for_instructor,
        )


def write_pages(folder: Path, student_view: Result, instructor_view: Result) -> None:
    """Keep the instructor's page out of reports/, which can then be handed out whole."""
    name = f"{student_view.student}.html"
    write_atomically(folder / STUDENT_FOLDER / name, render(student_view).encode())
    fuller = folder / INSTRUCTOR_FOLDER / name
    if _shows_more(instructor_view, student_view):
        write_atomically(fuller, render(instructor_view, for_instructor=True).encode())
    else:
        fuller.unlink(missing_ok=True)


def _wasteful(result: Result) -> list[CheckResult]:
    """One check for each function that is in time, but grows faster than the model."""
    found: dict[str, CheckResult] = {}
    for check in result.checks:
        if check.status == "passed" and check.growth:
            found.setdefault(check.function, check)
    return list(found.values())


def _shows_more(instructor_view: Result, student_view: Result) -> bool:
    pairs = zip(instructor_view.checks, student_view.checks, strict=True)
    withheld = any(full != shown for full, shown in pairs if full.status != "passed")
    return withheld or instructor_view.flags != student_view.flags
