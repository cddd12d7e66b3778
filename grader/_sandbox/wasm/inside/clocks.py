"""Clocks that go by the count of instructions, so that no code can tell one run from another.

It is imported before the standard library, much of which keeps its own name for them.
"""

import time
from collections.abc import Callable

import wit_world as server

_EPOCH = 1_800_000_000  # Any time will do.
_rate, _first, _slept = 0, 0, 0.0


def start(rate: int) -> None:
    global _rate, _first
    _rate, _first = rate, server.clock()


def _computed() -> float:
    return (server.clock() - _first) / _rate if _rate else 0.0  # Nothing counts the making.


def _sleep(seconds: float) -> None:
    global _slept
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    server.sleep(float(seconds))
    _slept += seconds


def _in_nanoseconds(clock: Callable[[], float]) -> Callable[[], int]:
    return lambda: int(clock() * 1e9)


for _name, _clock in {
    "process_time": _computed,
    "thread_time": _computed,
    "perf_counter": lambda: _computed() + _slept,
    "monotonic": lambda: _computed() + _slept,
    "time": lambda: _EPOCH + _computed() + _slept,
}.items():
    vars(time).update({_name: _clock, f"{_name}_ns": _in_nanoseconds(_clock)})
time.sleep = _sleep  # type: ignore[assignment]
