"""What any audit uses: a way to grade, and its lines of output."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader._model.result import CheckResult, Result
from grader._model.submission import Submission
from grader._model.suite import Suite

Grade = Callable[[Suite, Submission, Sequence[str]], Result]
MARGIN = 3  # How far a solution must be from a time limit, on either side of it.


class AuditLine(NamedTuple):
    subject: str
    text: str
    problem: bool = False
    skipped: bool = False


def within_margin(name: str, checks: Sequence[CheckResult], verdict: str) -> AuditLine:
    """Add to a right solution's `verdict` how near it came to a time limit, if it has any."""
    if not checks:
        return AuditLine(name, verdict)
    tightest = min(checks, key=_margin)
    text = f"{_margin(tightest):.1f} times within the limit of {tightest.id}"
    if _margin(tightest) < MARGIN:
        return AuditLine(name, f"is only {text}; allow it more seconds", True)
    return AuditLine(name, f"{verdict}, {text}")


def _margin(check: CheckResult) -> float:
    return (check.cpu_limit or 0) / max(check.cpu_seconds or 0, 0.0001)
