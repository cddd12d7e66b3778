"""What a list of verdicts adds up to."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from grader._model.points import as_number, total_of
from grader._model.result import CheckResult, Result


def scored(result: Result, points: Mapping[str, Fraction]) -> Result:
    """Fill in every score from the verdicts alone, so that new points need no new run."""
    earned = {c.id: points[c.id] * _share(c) for c in result.checks}
    checks = tuple(
        replace(check, score=as_number(earned[check.id]), max_score=as_number(points[check.id]))
        for check in result.checks
    )
    faulty = any(check.status == "grader_error" for check in checks)
    score = None if faulty else total_of(earned.values())
    most = total_of(points[check.id] for check in checks)
    return replace(result, checks=checks, score=score, raw_score=score, max_score=most)


def _share(check: CheckResult) -> Fraction | int:
    return Fraction(str(check.credit)) if check.credit else int(check.status == "passed")
