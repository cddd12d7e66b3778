"""Running an author's code with room to recurse, and naming the step that does not end."""

import faulthandler
import gc
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from grader._assignments.limits import STEP_SECONDS
from grader._runtime.python.inside.depth import start_deep
from grader._support.errors import GraderFault, InputError

T = TypeVar("T")
Doing = Callable[[str], None]  # Told of each step that runs the author's code.

_WAITING_FACTOR = 5
_MAX_GB = 8  # For all of a build's processes together.


class Runaway(InputError):
    """The author's code still runs, so its process must be ended at once."""


def watched(folder: Path, work: Callable[[Doing], T]) -> T:
    step = "importing it", time.process_time(), time.monotonic()
    results: list[T] = []
    errors: list[BaseException] = []

    def doing(what: str) -> None:
        nonlocal step
        step = what, time.process_time(), time.monotonic()

    def run() -> None:
        try:
            results.append(work(doing))
        except BaseException as error:
            errors.append(error)

    gc.set_threshold(200_000)  # Or it walks the large inputs again and again.
    running = start_deep(run)
    try:
        while True:
            # One long call into C would keep this thread from ever looking again.
            faulthandler.dump_traceback_later(STEP_SECONDS * _WAITING_FACTOR, exit=True)
            if running.acquire(timeout=0.2):
                break
            if excess := _excess(*step):
                raise Runaway(f"{folder / 'checks.py'}: {excess}; mend it, or use smaller inputs")
    finally:
        faulthandler.cancel_dump_traceback_later()
    for error in errors:
        raise error if isinstance(error, InputError | GraderFault) else unexpected(error)
    return results[0]


def unexpected(error: BaseException) -> GraderFault:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return GraderFault(f"{error!r} ({place.filename}, line {place.lineno})")


def _excess(what: str, cpu_start: float, wall_start: float) -> str:
    waited = (time.monotonic() - wall_start) / _WAITING_FACTOR
    if what and max(time.process_time() - cpu_start, waited) > STEP_SECONDS:
        return f"{what} takes over {STEP_SECONDS} s"
    if _gigabytes() > _MAX_GB:
        return f"{what or 'building'} takes over {_MAX_GB} GB of memory"
    return ""


def _gigabytes() -> float:
    """One model can run away in every process at once, so a large process counts the others."""
    from multiprocessing import parent_process

    import psutil  # A short build ends before the first look.

    used = psutil.Process().memory_info().rss / 2**30
    if used > _MAX_GB / 16 and (parent := parent_process()):
        with suppress(psutil.Error):
            return sum(p.memory_info().rss for p in psutil.Process(parent.pid).children()) / 2**30
    return used
