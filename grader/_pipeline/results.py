"""Joining verdicts to their explanations, as a result."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader._feedback.explain import Explanation
from grader._feedback.wording import GRADER_ERROR
from grader._grading.outcomes import Outcome
from grader._grading.scoring import scored
from grader._model.result import CheckResult, Result, Status
from grader._model.submission import Ungradable
from grader._model.suite import StoredFunction, Suite
from grader._support.translation import current_language, tr


class Explained(NamedTuple):
    function: StoredFunction
    outcome: Outcome
    explanation: Explanation
    near_miss: float = 0


def result_of(suite: Suite, checks: Sequence[Explained]) -> Result:
    unscored = Result(
        assignment=suite.assignment.name,
        title=suite.assignment.title,
        student="",
        score=None,
        max_score=0,
        checks=tuple(_check_result(*each) for each in checks),
        notes=tuple(note for each in checks for note in each.explanation.notes),
        flags=tuple(flag for each in checks for flag in each.explanation.flags),
        suite_digest=suite.stored.digest,
        hidden_points=suite.stored.hidden_points,
        language=current_language(),
    )
    return scored(unscored, suite.points)


def after_fault(suite: Suite, only: Sequence[str], flag: str) -> Result:
    """Give no score, and tell the instructor why."""
    return _all_alike(suite, only, "grader_error", Explanation(tr(GRADER_ERROR)), flag)


def ungradable(suite: Suite, only: Sequence[str], error: Ungradable) -> Result:
    return _all_alike(
        suite, only, error.status, Explanation(str(error), error.location), str(error)
    )


def _all_alike(
    suite: Suite, only: Sequence[str], status: Status, explanation: Explanation, flag: str
) -> Result:
    checks = [
        Explained(function, Outcome(check, status), explanation)
        for function in suite.chosen(only)
        for check in function.checks
    ]
    return replace(result_of(suite, checks), flags=(flag,))


def _check_result(
    function: StoredFunction, outcome: Outcome, why: Explanation, near_miss: float
) -> CheckResult:
    check, pointed = outcome.check, why.pointed
    hint = why.diagnosis and replace(why.diagnosis, hint=tr(why.diagnosis.hint))
    return CheckResult(
        *(check.id, function.name, tr(check.title), check.kind, outcome.status, 0, 0),
        *(why.message, why.counterexample, hint, check.hidden, why.location),
        *(outcome.cpu_seconds, outcome.cpu_limit, outcome.credit),
        over_budget=outcome.is_merely_costly and outcome.credit is None,
        pointers=pointed.pointers,
        growth=pointed.growth,
        patch=pointed.repairs[0].patch if pointed.repairs else "",
        near_miss=near_miss,
    )
