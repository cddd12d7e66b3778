"""The watchdog that stops an author's code, which runs in our own process, if it does not end.

A timer's signal also breaks into a sleep or a regular expression, but only a main thread gets one,
and Windows has none. Elsewhere a watching thread raises the exception.
"""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

from grader._model.assignment import Assignment
from grader._support.errors import GraderFault, where_raised
from grader._support.machine import slowness

SECONDS = 10  # Of CPU time, for one call.
STEP_SECONDS = 60  # For a step of a build, such as importing checks.py.
WAITING_FACTOR = 5  # Code that uses no CPU time is given up after this many times its limit.
_TICK = 0.1


class _Overrun(BaseException):
    """Not an Exception, so that the author's own `except` does not swallow it."""


@dataclass(frozen=True)
class Step:
    what: str
    seconds: float
    call: Callable[[], str] | None = None  # Writes the model's input, which is seldom needed.
    cpu_start: float = field(default_factory=time.process_time)
    wall_start: float = field(default_factory=time.monotonic)


@dataclass(eq=False)
class Watchdog:
    """Is told of each step of an author's code, and says when one passes a limit."""

    step: Step
    gigabytes: Callable[[], float]  # Measures the memory in use.
    most_gb: int = 1  # Above `least_gb`, the least that has been seen.
    least_gb: float = float("inf")
    excess: str = ""  # The limit that was passed.

    def start(self, what: str) -> None:
        """Go on to another step. One with no name has no time limit."""
        self.step = Step(what, STEP_SECONDS)

    @contextmanager
    def during(self, step: Step) -> Iterator[None]:
        """Time a step within a step. The outer one then starts afresh."""
        outer, self.step = self.step, step
        try:
            yield
        finally:
            self.start(outer.what)

    def overrun(self) -> Step | None:
        """Give the step, if it has passed a limit."""
        step, gigabytes = self.step, self.gigabytes()
        self.least_gb = min(self.least_gb, gigabytes)
        waited = (time.monotonic() - step.wall_start) / WAITING_FACTOR
        if step.what and max(time.process_time() - step.cpu_start, waited) > step.seconds:
            self.excess = f"{step.seconds:.4g} s"
        elif gigabytes - self.least_gb > self.most_gb:
            self.excess = f"{self.most_gb} GB of memory"
        return step if self.excess else None


# Each with its thread. Calls nest, as when shrinking runs a judge.
_running: list[tuple[int, Watchdog]] = []
_changing = threading.Lock()


@contextmanager
def limited(assignment: Assignment, what: str, seconds: float = SECONDS) -> Iterator[None]:
    """Raise GraderFault, naming `what`, if the block takes too long or ends the program."""
    seconds *= slowness() * assignment.settings.limits.time_scale
    gauge = _memory_gauge(os.getpid())
    watchdog = Watchdog(Step(what, seconds), gauge)
    has_timer = sys.platform != "win32" and threading.current_thread() is threading.main_thread()
    try:
        with _timer(watchdog) if has_timer else _watched(watchdog):
            yield
    except _Overrun as overrun:
        if not watchdog.excess:
            raise  # An outer call's.
        place = where_raised(overrun, assignment.folder).partition(": _Overrun")[0]
        raise GraderFault(f"{what} did not end within {watchdog.excess} ({place})") from None
    except SystemExit as error:
        raise GraderFault(f"{what} exited ({where_raised(error, assignment.folder)})") from None


@cache
def _memory_gauge(process: int) -> Callable[[], float]:
    """Made before any timer runs: a signal's handler must not import, as the next may break in."""
    import psutil

    memory = psutil.Process(process).memory_info
    return lambda: memory().rss / 2**30


@contextmanager
def _timer(watchdog: Watchdog) -> Iterator[None]:
    def look(*_: object) -> None:
        if watchdog.overrun():
            raise _Overrun

    handler = signal.signal(signal.SIGALRM, look)
    timer = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def _watched(watchdog: Watchdog) -> Iterator[None]:
    _start_watching(os.getpid())
    _running.append(entry := (threading.get_ident(), watchdog))
    try:
        yield
    finally:
        with _changing:
            _running.remove(entry)


@cache
def _start_watching(process: int) -> None:
    def watch() -> None:
        while True:
            time.sleep(_TICK)
            with _changing:
                for ident, watchdog in _running:
                    if not watchdog.excess and watchdog.overrun():
                        thread, error = ctypes.c_ulong(ident), ctypes.py_object(_Overrun)
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)

    threading.Thread(target=watch, daemon=True).start()
