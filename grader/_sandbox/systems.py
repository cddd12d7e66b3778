"""Reading a spawned process alike on Windows, macOS and Linux."""

import signal
import sys
import time
from functools import cache

import psutil

_WINDOWS_CRASHES = {
    0xC0000005: signal.SIGSEGV,  # An access violation.
    0xC00000FD: signal.SIGSEGV,  # A stack overflow.
    0xC0000094: signal.SIGFPE,  # A division by zero.
    0xC0000409: signal.SIGABRT,  # How `abort` ends a program.
}
_ROSETTA_FACTOR = 125 / 3


def exit_code(code: int) -> int:
    """Windows has no signals: give a crash the code that it has elsewhere.

    >>> exit_code(0xC00000FD) == -signal.SIGSEGV, exit_code(7)
    (True, 7)
    """
    return -_WINDOWS_CRASHES[code] if code in _WINDOWS_CRASHES else code


def cpu_seconds_of(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2]) * _clock_factor()


@cache
def _clock_factor() -> float:
    """For an Intel Python on Apple's processors, psutil 7 takes their ticks for nanoseconds."""
    if sys.platform == "darwin":
        reported = sum(psutil.Process().cpu_times()[:2])
        if time.process_time() > reported * _ROSETTA_FACTOR / 2:
            return _ROSETTA_FACTOR
    return 1
