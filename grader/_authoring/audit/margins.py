"""Grading with other time limits than students get, to find the margins around them."""

from collections.abc import Callable, Sequence
from dataclasses import replace as with_fields

from msgspec.structs import replace

from grader._model.result import Result
from grader._model.submission import Submission
from grader._model.suite import Suite
from grader._support.speed import slowness, slowness_now

Grade = Callable[[Suite, Submission, Sequence[str]], Result]


def with_more_time(suite: Suite, factor: float) -> Suite:
    settings = suite.assignment.settings
    limits = replace(settings.limits, time_scale=settings.limits.time_scale * factor)
    assignment = with_fields(suite.assignment, settings=replace(settings, limits=limits))
    return with_fields(suite, assignment=assignment)


def at_best_speed(grade: Grade) -> Grade:
    """Scale the limits for the best speed that this machine has shown so far.

    A shared core is half as fast for seconds at a time. Limits that were scaled in such a spell
    would double every right solution's margin, and halve every slow one's.
    """
    least = slowness()

    def graded(suite: Suite, submission: Submission, only: Sequence[str]) -> Result:
        nonlocal least
        least = min(least, slowness_now())
        return grade(with_more_time(suite, least / slowness()), submission, only)

    return graded
