"""What a list of verdicts adds up to."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from grader._model.result import Adjustment, CheckResult, Result
from grader._model.suite import as_number, total_of
from grader._support.translation import tr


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


def given_back(result: Result) -> list[Adjustment]:
    """Give back part of the points of each function that one small edit makes right."""
    lost: dict[tuple[str, float], float] = {}
    for check in (check for check in result.checks if check.near_miss):
        key = check.function, check.near_miss
        lost[key] = lost.get(key, 0) + check.max_score - check.score
    return [
        Adjustment(
            tr(
                "near miss: one small edit makes {function} right, so {percent:g}% of its lost "
                "points are given back",
                function=function,
                percent=percent,
            ),
            as_number(Fraction(round(points * percent / 100, 4))),
        )
        for (function, percent), points in lost.items()
        if points
    ]


def with_near_misses(result: Result) -> Result:
    """Adjust a result whose score is still that of the checks."""
    if result.score is None or not (adjustments := given_back(result)):
        return replace(result, adjustments=())
    score = round(result.score + sum(each.points for each in adjustments), 4)
    return replace(result, score=min(score, result.max_score), adjustments=tuple(adjustments))
