"""A result, arranged for reading: one problem for each mistake, however many checks it fails."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from grader import CheckResult, Result

SHORT_CALL = 60


class Problem(NamedTuple):
    """Checks that fail for what looks like one reason. `lead` shows it best."""

    lead: CheckResult
    others: tuple[CheckResult, ...]

    @property
    def checks(self) -> tuple[CheckResult, ...]:
        return (self.lead, *self.others)

    @property
    def functions(self) -> list[str]:
        return list(dict.fromkeys(check.function for check in self.checks))

    @property
    def messages(self) -> list[str]:
        """The lead's message or, for missing functions, that of each."""
        told = self.checks if self.lead.status == "missing" else (self.lead,)
        return list(dict.fromkeys(check.message for check in told))

    @property
    def is_general(self) -> bool:
        """Whether it belongs to no one function, as when the file does not parse."""
        return not self.lead.counterexample and len(self.functions) > 1


class FunctionScore(NamedTuple):
    name: str
    checks: list[CheckResult]

    @property
    def passed(self) -> bool:
        return all(check.status == "passed" for check in self.checks)

    @property
    def score(self) -> float:
        return sum(check.score for check in self.checks)

    @property
    def max_score(self) -> float:
        return sum(check.max_score for check in self.checks)


def functions_of(result: Result) -> list[FunctionScore]:
    checks: dict[str, list[CheckResult]] = {}
    for check in result.checks:
        checks.setdefault(check.function, []).append(check)
    return [FunctionScore(*item) for item in checks.items()]


def problems_of(result: Result) -> list[Problem]:
    """List what to fix, most useful first."""
    groups: dict[Hashable, list[CheckResult]] = {}
    for check in result.checks:
        if check.status not in ("passed", "skipped"):
            groups.setdefault(_cause(check), []).append(check)
    problems = []
    for checks in groups.values():
        lead = min(checks, key=_call_length)
        problems.append(Problem(lead, tuple(check for check in checks if check is not lead)))
    return sorted(problems, key=_urgency)


def _cause(check: CheckResult) -> Hashable:
    if _is_unwritten(check):
        return check.status, check.diagnosis, check.hidden
    if not check.counterexample:
        # A file that does not parse fails every function alike.
        return check.status, check.message, check.location
    if check.diagnosis:
        return check.diagnosis, check.kind, check.hidden
    if frames := check.counterexample.traceback:
        return frames[-1], check.status, check.hidden  # Perhaps in a helper that functions share.
    return check.function, check.status, check.hidden


def _is_unwritten(check: CheckResult) -> bool:
    frames = check.counterexample.traceback if check.counterexample else ()
    is_stub = any(frame.code.strip().startswith("raise NotImplementedError") for frame in frames)
    return is_stub or check.status == "missing"


def _call_length(check: CheckResult) -> tuple[bool, int]:
    """Count all short calls as equal: the author's order then beats a degenerate input."""
    example = check.counterexample
    return (example.abridged, max(len(example.call), SHORT_CALL)) if example else (False, 0)


def _urgency(problem: Problem) -> tuple[bool, ...]:
    lead = problem.lead
    return (
        lead.status != "grader_error",
        lead.hidden and not lead.counterexample,
        _is_unwritten(lead),  # What a student is working on comes before what is not begun.
        lead.kind == "efficiency",
    )
