"""What any audit uses: a way to grade, with other time limits too, and its lines of output."""

from collections.abc import Callable, Sequence
from dataclasses import replace as with_fields
from typing import NamedTuple

from msgspec.structs import replace

from grader._model.result import Result
from grader._model.submission import Submission
from grader._model.suite import Suite

Grade = Callable[[Suite, Submission, Sequence[str]], Result]


class AuditLine(NamedTuple):
    subject: str
    text: str
    problem: bool = False
    skipped: bool = False


def with_more_time(suite: Suite, factor: float) -> Suite:
    settings = suite.assignment.settings
    limits = replace(settings.limits, time_scale=settings.limits.time_scale * factor)
    assignment = with_fields(suite.assignment, settings=replace(settings, limits=limits))
    return with_fields(suite, assignment=assignment)
