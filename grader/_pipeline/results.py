"""Joining verdicts to their explanations, as a result."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader._feedback.explain import GRADER_ERROR, Explanation
from grader._grading.outcomes import Outcome
from grader._grading.scoring import scored
from grader._model.result import CheckResult, Diagnosis, Result, Status
from grader._model.submission import Ungradable
from grader._model.suite import StoredTask, Suite
from grader._support.translation import current_language, tr


class Findings(NamedTuple):
    """What grading one function found, not yet scored."""

    checks: tuple[CheckResult, ...]
    notes: tuple[str, ...]
    flags: tuple[str, ...]


def findings_of(
    function: StoredTask, explained: Sequence[tuple[Outcome, Explanation]], near_miss: float = 0
) -> Findings:
    return Findings(
        tuple(_check_result(function, outcome, why, near_miss) for outcome, why in explained),
        tuple(note for _, why in explained for note in why.notes),
        tuple(flag for _, why in explained for flag in why.flags),
    )


def result_of(suite: Suite, findings: Sequence[Findings]) -> Result:
    unscored = Result(
        assignment=suite.assignment.name,
        title=suite.assignment.title,
        student="",
        score=None,
        max_score=0,
        checks=tuple(check for each in findings for check in each.checks),
        notes=tuple(note for each in findings for note in each.notes),
        flags=tuple(flag for each in findings for flag in each.flags),
        suite_digest=suite.stored.digest,
        hidden_points=suite.stored.hidden_points,
        language=current_language(),
    )
    return scored(unscored, suite.points)


def joined(suite: Suite, parts: Sequence[Result]) -> Result:
    """Make one result of those for different functions."""
    order = [function.name for function in suite.stored.functions]
    checks = (check for part in parts for check in part.checks)
    result = replace(
        parts[0],
        checks=tuple(sorted(checks, key=lambda check: order.index(check.function))),
        notes=tuple(note for part in parts for note in part.notes),
        flags=tuple(flag for part in parts for flag in part.flags),
        sources={file: text for part in reversed(parts) for file, text in part.sources.items()},
        sandbox=max(part.sandbox for part in parts),
        confinement=min(filter(None, (part.confinement for part in parts)), key=len, default=()),
    )
    return scored(result, suite.points) if parts[1:] else parts[0]


def after_fault(suite: Suite, only: Sequence[str], flag: str) -> Result:
    """Give no score, and tell the instructor why."""
    return _all_alike(suite, only, "grader_error", Explanation(tr(GRADER_ERROR)), flag)


def ungradable(suite: Suite, only: Sequence[str], error: Ungradable) -> Result:
    explanation = Explanation(str(error), error.location, meaning=error.meaning)
    return _all_alike(suite, only, error.status, explanation, str(error))


def _all_alike(
    suite: Suite, only: Sequence[str], status: Status, explanation: Explanation, flag: str
) -> Result:
    findings = [
        findings_of(function, [(Outcome(check, status), explanation) for check in function.checks])
        for function in suite.chosen(only)
    ]
    return replace(result_of(suite, findings), flags=(flag,))


def _check_result(
    function: StoredTask, outcome: Outcome, why: Explanation, near_miss: float
) -> CheckResult:
    check, pointed = outcome.check, why.pointed
    hint = why.diagnosis and Diagnosis(why.diagnosis.id, tr(why.diagnosis.hint))
    return CheckResult(
        id=check.id,
        function=function.name,
        title=tr(check.title),
        kind=check.kind,
        status=outcome.status,
        score=0,
        max_score=0,
        message=why.message,
        counterexample=why.counterexample,
        diagnosis=hint,
        hidden=check.hidden,
        location=why.location,
        cpu_seconds=outcome.cpu_seconds,
        cpu_limit=outcome.cpu_limit,
        credit=outcome.credit,
        over_budget=outcome.is_merely_costly and outcome.credit is None,
        pointers=pointed.pointers,
        growth=pointed.growth,
        patch=pointed.patch,
        near_miss=near_miss,
        flags=why.flags,
        meaning=why.meaning,
    )
