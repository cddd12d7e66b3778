"""The terminal's wording as plain text, for formats that take a check or a problem at a time."""

from click import unstyle

from grader import CheckResult, Result
from grader.translation import tr

from ..reports.findings import Problem
from ..reports.terminal import problem_lines
from ..reports.wording import one_line


def describe(problem: Problem) -> str:
    """The first line is a headline."""
    return unstyle("\n".join(problem_lines(problem)))


def describe_check(check: CheckResult) -> str:
    return "" if check.status == "passed" else describe(Problem(check, ()))


def shortened(text: str, longest: int) -> str:
    """Cut out the middle: the rule comes first, and the hint last."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[:half]}\n…\n{text[-half:]}"


def name_of(check: CheckResult) -> str:
    return one_line(f"{check.function}: {check.title}")


def note_lines(result: Result) -> list[str]:
    return [tr("Note: {note}", note=one_line(note)) for note in result.notes]
