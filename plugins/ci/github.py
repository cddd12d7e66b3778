"""A GitHub Actions log: the report, then annotations on the student's lines."""

import secrets

from click import unstyle

from grader import Frame, Result
from grader.provisional.support import in_language_of

from ..reports import terminal
from ..reports.findings import Problem, problems_of
from ..reports.wording import score_line
from .feedback import describe, shortened

MOST_ANNOTATIONS = 10  # Of one level, in one step.
LONGEST_MESSAGE = 4000

_IN_MESSAGE = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {ord(":"): "%3A", ord(","): "%2C"}


def render(result: Result) -> str:
    # The runner obeys commands in whatever is printed, even indented or in the middle of a line.
    token = secrets.token_hex(16)
    with in_language_of(result):
        lines = [
            f"::stop-commands::{token}",
            unstyle(terminal.render(result)).rstrip(),
            f"::{token}::",
            *map(_annotation, problems_of(result)[:MOST_ANNOTATIONS]),
            _command("notice", score_line(result), title=result.title or result.assignment),
        ]
    return "\n".join(lines) + "\n"


def _annotation(problem: Problem) -> str:
    title, _, message = describe(problem).partition("\n")
    is_ours = problem.lead.status == "grader_error"
    place = {} if is_ours else _place(problem.lead.location)
    level = "notice" if problem.lead.status == "unjudged" else "error"
    return _command(level, shortened(message, LONGEST_MESSAGE), **place, title=title)


def _place(frame: Frame | None) -> dict[str, str]:
    if not frame:
        return {}
    # The lines of a notebook's code are not those of its file.
    line = {} if frame.cell or ".ipynb" in frame.file.lower() else {"line": str(frame.line)}
    return {"file": frame.file, **line}


def _command(level: str, message: str, **properties: str) -> str:
    listed = ",".join(f"{key}={value.translate(_IN_PROPERTY)}" for key, value in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}".replace("##[", "## [")
