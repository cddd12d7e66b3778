"""Grading with other time limits than students get, to find the margins around them."""

from collections.abc import Callable, Sequence
from dataclasses import replace as with_fields

from msgspec.structs import replace

from grader._model.result import Result
from grader._model.submission import Submission
from grader._model.suite import Suite
from grader._support.speed import quiet_reading, slowness

Grade = Callable[[Suite, Submission, Sequence[str]], Result]


def with_more_time(suite: Suite, factor: float) -> Suite:
    settings = suite.assignment.settings
    limits = replace(settings.limits, time_scale=settings.limits.time_scale * factor)
    assignment = with_fields(suite.assignment, settings=replace(settings, limits=limits))
    return with_fields(suite, assignment=assignment)


def at_true_speed(suite: Suite) -> Suite:
    """Undo the rounding of this machine's speed, which would widen some margins."""
    factor = max(1, slowness()) if suite.stored.is_program else slowness()
    return with_more_time(suite, quiet_reading() / factor)
