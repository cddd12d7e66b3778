"""The bound on the time that explaining a failure may take."""

from time import monotonic

from grader._support.errors import GraderFault
from grader._support.machine import slowness
from grader._support.translation import tr


class OutOfTime(GraderFault):
    """A search was given up."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds * slowness()
        self._end = monotonic() + self._seconds

    @property
    def has_passed(self) -> bool:
        return monotonic() > self._end

    def require_time(self) -> None:
        if self.has_passed:
            raise OutOfTime(tr("it took over {seconds:g} s", seconds=self._seconds))
