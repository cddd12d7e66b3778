"""What any audit uses: a way to grade, and its lines of output."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader._model.result import Result
from grader._model.submission import Submission
from grader._model.suite import Suite

Grade = Callable[[Suite, Submission, Sequence[str]], Result]


class AuditLine(NamedTuple):
    subject: str
    text: str
    problem: bool = False
    skipped: bool = False
