"""Stopping an author's code, which runs in our own process, if it does not end.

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
from grader._support.speed import slowness

SECONDS = 10  # Of CPU time, for one call.
STEP_SECONDS = 60  # For a step of a build, such as importing checks.py.
_WAITING_FACTOR = 3
_MAX_GROWTH_MB = 1_000
_TICK = 0.1


class _Overrun(BaseException):
    """Not an Exception, so that the author's own `except` does not swallow it."""


@cache
def _memory_gauge(process: int) -> Callable[[], float]:
    """Made before any timer runs: a signal's handler must not import, as the next may break in."""
    import psutil

    memory = psutil.Process(process).memory_info
    return lambda: memory().rss / 2**20


@dataclass
class _Budget:
    seconds: float
    megabytes: Callable[[], float] = field(default_factory=lambda: _memory_gauge(os.getpid()))
    thread: int = field(default_factory=threading.get_ident)
    cpu_start: float = field(default_factory=time.process_time)
    wall_start: float = field(default_factory=time.monotonic)
    least_mb: float = float("inf")
    excess: str = ""

    def is_spent(self) -> bool:
        megabytes = self.megabytes()
        self.least_mb = min(self.least_mb, megabytes)
        waited = (time.monotonic() - self.wall_start) / _WAITING_FACTOR
        if max(time.process_time() - self.cpu_start, waited) > self.seconds:
            self.excess = f"did not end within {self.seconds:.2g} s"
        elif megabytes - self.least_mb > _MAX_GROWTH_MB:
            self.excess = f"took over {_MAX_GROWTH_MB:,} MB of memory"
        return bool(self.excess)


_running: list[_Budget] = []  # Calls nest, as when shrinking runs a judge.
_changing = threading.Lock()


@contextmanager
def limited(assignment: Assignment, what: str, seconds: float = SECONDS) -> Iterator[None]:
    """Raise GraderFault, naming `what`, if the block takes too long or ends the program."""
    budget = _Budget(seconds * slowness() * assignment.settings.limits.time_scale)
    has_timer = sys.platform != "win32" and threading.current_thread() is threading.main_thread()
    try:
        with _timer(budget) if has_timer else _watched(budget):
            yield
    except _Overrun as overrun:
        if not budget.excess:
            raise  # An outer call's.
        place = where_raised(overrun, assignment.folder).partition(": _Overrun")[0]
        raise GraderFault(f"{what} {budget.excess} ({place})") from None
    except SystemExit as error:
        raise GraderFault(f"{what} exited ({where_raised(error, assignment.folder)})") from None


@contextmanager
def _timer(budget: _Budget) -> Iterator[None]:
    def look(*_: object) -> None:
        if budget.is_spent():
            raise _Overrun

    handler = signal.signal(signal.SIGALRM, look)
    timer = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def _watched(budget: _Budget) -> Iterator[None]:
    _start_watching(os.getpid())
    _running.append(budget)
    try:
        yield
    finally:
        with _changing:
            _running.remove(budget)


@cache
def _start_watching(process: int) -> None:
    def watch() -> None:
        while True:
            time.sleep(_TICK)
            with _changing:
                for budget in _running:
                    if not budget.excess and budget.is_spent():
                        thread, error = ctypes.c_ulong(budget.thread), ctypes.py_object(_Overrun)
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)

    threading.Thread(target=watch, daemon=True).start()
