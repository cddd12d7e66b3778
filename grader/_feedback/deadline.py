"""The bound on the time that explaining a failure may take."""

from grader._runtime.protocol import Runtime
from grader._support.errors import GraderFault
from grader._support.translation import tr


class OutOfTime(GraderFault):
    """A search was given up."""


class Deadline:
    """It goes by the runtime's clock, so one that counts gives the same feedback each time."""

    def __init__(self, seconds: float, runtime: Runtime) -> None:
        self._seconds, self._clock = seconds, runtime.clock
        self._end = self._clock() + seconds

    @property
    def has_passed(self) -> bool:
        return self._clock() > self._end

    def require_time(self) -> None:
        if self.has_passed:
            raise OutOfTime(tr("it took over {seconds:g} s", seconds=self._seconds))
