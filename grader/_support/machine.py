"""What this machine has: a folder for the cache, its cores, and their speed.

A *reading* is how many times slower the machine is than the one for which limits are written.
"""

import hashlib
import math
import os
import platform
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import perf_counter

from .files import write_atomically

# What `_exercise` takes on the machine for which time limits are written: docs/performance.md.
_REFERENCE_SECONDS = 0.000040
# Limits move in whole steps, so that two readings of one machine give the same ones.
_STEPS, _SLACK = (0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 20), 1.2
_MEASURING_SECONDS, _GLANCE_SECONDS, _PATIENCE_SECONDS = 0.2, 0.02, 2
MOST_LOAD = 2  # A core that is shared takes up to twice the CPU time for the same work.
_CALM = 1.25

_in_use: dict[str, float] = {}  # By machine.


def cache_folder() -> Path:
    if chosen := os.environ.get("ALGOGRADER_CACHE"):
        return Path(chosen).resolve()
    from platformdirs import user_cache_path

    return user_cache_path("algograder", appauthor=False)


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def slowness() -> float:
    """Give the factor for time limits on this machine."""
    return next((step for step in _STEPS if quiet_reading() <= step * _SLACK), _STEPS[-1])


def lasting_load() -> float:
    """Wait a little for the machine's usual speed. Give 1, or how many times slower it stays."""
    least, end = float(MOST_LOAD), perf_counter() + _PATIENCE_SECONDS
    while least > _CALM and perf_counter() < end:
        glance = sorted(_readings_for(_GLANCE_SECONDS))
        least = min(least, glance[len(glance) // 2] / quiet_reading())
    return least if least > _CALM else 1


def quiet_reading() -> float:
    """Measure the machine once, and keep that in the cache."""
    if machine() not in _in_use:
        use_reading(_kept() or _measured())
    return _in_use[machine()]


def use_reading(reading: float) -> None:
    """Grade at the speed that this machine had before, as for a class that it began."""
    _in_use[machine()] = reading


@cache
def machine() -> str:
    """Tell this machine, with its Python, from others that use the same folders."""
    facts = platform.node(), platform.machine(), sys.version
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


def _kept() -> float | None:
    with suppress(OSError, ValueError):
        if 0.01 < (reading := float((cache_folder() / "speed" / machine()).read_text())) < 1000:
            return reading
    return None


def _measured() -> float:
    """Even a busy core is free for moments, which the best of thousands of brief runs finds."""
    reading, end = math.inf, perf_counter() + _PATIENCE_SECONDS
    while reading > _SLACK and perf_counter() < end:  # Be sure, before lengthening every limit.
        reading = round(min(reading, *_readings_for(_MEASURING_SECONDS)), 3)
    if other := _kept():  # Another process has measured meanwhile.
        return other
    with suppress(OSError):
        write_atomically(cache_folder() / "speed" / machine(), str(reading).encode())
    return reading


def _readings_for(seconds: float) -> list[float]:
    end, times = perf_counter() + seconds, [_exercise()]
    while perf_counter() < end:
        times.append(_exercise())
    return [each / _REFERENCE_SECONDS for each in times]


def _exercise() -> float:
    def subsets(items: list[int], room: int) -> int:
        fitting = [i for i, item in enumerate(items) if item <= room]
        return 1 + sum(subsets(items[i + 1 :], room - items[i]) for i in fitting)

    start = perf_counter()
    subsets(list(range(1, 7)), 12)
    return perf_counter() - start


def interpreter() -> str:
    """In a Windows virtual environment, sys.executable is a launcher whose child does the work."""
    return getattr(sys, "_base_executable", "") if sys.platform == "win32" else sys.executable
