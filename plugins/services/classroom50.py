"""Classroom 50's result.json."""

import json
import os
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import accumulate, pairwise

from grader import CheckResult, GraderFault, InputError, Result

from ..ci.feedback import name_of

_FROM_THE_RUNNER = {
    "classroom": "CLASSROOM",
    "assignment": "ASSIGNMENT",
    "submission": "SUBMISSION_TAG",
    "commit": "COMMIT_URL",
    "release": "RELEASE_URL",
}
_IF_SET = {"owner": "OWNER", "assignment_type": "ASSIGNMENT_TYPE"}  # The runner also adds these.


def render(result: Result) -> str:
    if result.score is None:
        raise GraderFault("there is no score, and Classroom 50's format cannot leave one blank")
    if unset := [name for name in _FROM_THE_RUNNER.values() if not os.environ.get(name)]:
        raise InputError(
            f"the classroom50 format needs {', '.join(unset)} in the environment, which "
            "Classroom 50's runner sets; set them to try it elsewhere"
        )
    worth = whole_points([check.max_score for check in result.checks])
    passed = [check.status == "passed" for check in result.checks]
    earned = [int(most * _share(check)) for most, check in zip(worth, result.checks, strict=True)]
    document = {
        "schema": "classroom50/result/v1",
        **{key: os.environ[name] for key, name in _FROM_THE_RUNNER.items()},
        **{key: os.environ[name] for key, name in _IF_SET.items() if os.environ.get(name)},
        "review": os.environ.get("REVIEW_URL") or os.environ["COMMIT_URL"],
        "datetime": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "score": sum(earned),
        "max-score": sum(worth),
        "tests": [
            {"test-name": name_of(check), "passed": has_passed, "score": score, "max-score": most}
            for check, has_passed, score, most in zip(
                result.checks, passed, earned, worth, strict=True
            )
            if check.status != "unjudged"  # The format has only passed and failed.
        ],
    }
    return json.dumps(document, indent=2) + "\n"


def _share(check: CheckResult) -> float:
    share = check.credit or float(check.status == "passed")
    return share + (1 - share) * check.near_miss / 100


def whole_points(points: Sequence[float]) -> list[int]:
    """Round so that the total is kept, scaling by tens first if a check could come to nothing.

    >>> whole_points([33.3333, 33.3333, 33.3333])
    [33, 34, 33]
    >>> whole_points([0.5, 0, 9.5])
    [5, 0, 95]
    """
    scale = 1
    while any(0 < each * scale < 1 for each in points):
        scale *= 10
    totals = (int(total * scale + 0.5) for total in accumulate(points, initial=0.0))
    return [after - before for before, after in pairwise(totals)]
