"""Giving back part of the points of a function that one small edit makes right."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from grader._feedback.explain import Explanation
from grader._feedback.repair import first_miss
from grader._grading.cases import CaseRunner
from grader._model.points import as_number
from grader._model.result import Adjustment, Result
from grader._support.translation import tr

# Nodes of the syntax tree that the failing call ran: about three lines. One edit can write less.
_LEAST_SIZE = 18


def is_near_miss(runner: CaseRunner, explanations: Sequence[Explanation]) -> bool:
    """The repair must pass every check, hidden and timed ones too."""
    found = dict.fromkeys(repair for each in explanations for repair in each.pointed.repairs)
    worthy = (repair for repair in found if repair.size >= _LEAST_SIZE)
    return any(not first_miss(runner, repair, runner.function) for repair in worthy)


def given_back(result: Result) -> list[Adjustment]:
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
