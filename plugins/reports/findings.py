"""A result, arranged for reading: one problem for each mistake, however many checks it fails.

Every report, the class's groups, the marking page and similarity take their failures from here.
"""

import re
from collections.abc import Hashable
from typing import NamedTuple

from grader import CheckResult, Pointer, Result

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
        more = self.others if self.lead.status == "missing" else ()
        told = (self.lead, *(check for check in more if not is_withheld(check)))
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
    failed = [check for check in result.checks if check.status not in ("passed", "skipped")]
    groups: list[tuple[set[Hashable], set[int]]] = []
    for index, check in enumerate(failed):
        causes, members = _causes(_refusal_behind(check, result) or check), {index}
        for group in [group for group in groups if group[0] & causes]:
            groups.remove(group)
            causes, members = causes | group[0], members | group[1]
        groups.append((causes, members))
    problems = []
    for indices in sorted(sorted(members) for _, members in groups):
        checks = [failed[index] for index in indices]
        lead = min(checks, key=_obscurity)
        problems.append(Problem(lead, tuple(check for check in checks if check is not lead)))
    return sorted(problems, key=_urgency)


def pointers_by_line(check: CheckResult) -> list[list[Pointer]]:
    """Gather what is said about each line, with the best line first."""
    lines: dict[tuple[str, int], list[Pointer]] = {}
    for pointer in check.pointers:
        lines.setdefault((pointer.frame.file, pointer.frame.line), []).append(pointer)
    return list(lines.values())


def is_withheld(check: CheckResult) -> bool:
    """Whether only its verdict is known, as for a hidden check in a student's view."""
    return check.hidden and not (check.counterexample or check.location)


def is_unwritten(check: CheckResult) -> bool:
    return check.status == "missing" or bool(
        check.counterexample and check.counterexample.unwritten
    )


def has_run(check: CheckResult) -> bool:
    return check.status == "passed" or check.counterexample is not None


def _refusal_behind(check: CheckResult, result: Result) -> CheckResult | None:
    """A hidden check is no further problem where its function, or the file, never ran."""
    if not check.hidden or check.counterexample or check.status == "grader_error":
        return None
    shown = [other for other in result.checks if not other.hidden]
    own = [other for other in shown if other.function == check.function]
    if not own and any(other.status != "error" for other in shown):
        return None
    near = own or shown
    never_ran = near and not any(has_run(c) or c.status == "grader_error" for c in near)
    return near[0] if never_ran else None


def _causes(check: CheckResult) -> set[Hashable]:
    """Checks that share any one of these are one problem."""
    if check.status == "missing" and check.counterexample:
        return {(check.status, check.function)}  # A class lacks a method, and a script shows it.
    if is_unwritten(check):
        return {(check.status, check.diagnosis, check.hidden)}
    if not check.counterexample:
        # A file that does not parse fails every function alike.
        return {(check.status, check.message, check.location)}
    causes: set[Hashable] = set()
    if check.diagnosis:
        causes.add((check.diagnosis, check.kind, check.hidden))
    # The line may be in a helper that functions share.
    for frame in [p.frame for p in check.pointers[:1]] or check.counterexample.traceback[-1:]:
        causes.add((frame.file, frame.line))
    # One file of tests may try several functions, which its scripts then import.
    tried = tuple(re.findall(r"(?m)^from \S+ import .*", check.counterexample.call))
    return causes or {(check.function, check.status, check.hidden, tried)}


def _obscurity(check: CheckResult) -> tuple[int, ...]:
    """Count all short calls as equal: the author's order then beats a degenerate input."""
    example = check.counterexample
    size = (example.abridged, max(len(example.call), SHORT_CALL)) if example else (False, 0)
    is_slow = check.kind == "efficiency"
    return check.hidden, is_slow, not check.diagnosis, not check.pointers, not check.growth, *size


def _urgency(problem: Problem) -> tuple[bool, ...]:
    lead = problem.lead
    return (
        lead.status != "grader_error",
        lead.status == "unjudged",
        lead.hidden and not lead.counterexample,
        is_unwritten(lead),  # What a student is working on comes before what is not begun.
        lead.kind == "efficiency",
    )
