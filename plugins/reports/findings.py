"""A result, arranged for reading: one problem for each mistake, however many checks it fails."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from grader import CheckResult, Result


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
    def points(self) -> float:
        return sum(check.max_score for check in self.checks)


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
    if not check.counterexample:
        # A file that does not parse fails every function alike.
        return check.status, check.message, check.location
    return check.function, check.status, check.diagnosis, check.location, check.hidden


def _call_length(check: CheckResult) -> tuple[bool, int]:
    example = check.counterexample
    return (example.abridged, len(example.call)) if example else (False, 0)


def _urgency(problem: Problem) -> tuple[bool, ...]:
    lead = problem.lead
    return (
        lead.status != "grader_error",
        lead.hidden and not lead.counterexample,
        lead.kind == "efficiency",
    )
