"""Running an author's code with room to recurse, while this thread minds the watchdog."""

import faulthandler
import gc
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import parent_process
from pathlib import Path
from typing import TypeVar

from grader._assignments.limits import STEP_SECONDS, WAITING_FACTOR, Step, Watchdog
from grader._runtime.python.inside.depth import start_deep
from grader._support.errors import GraderFault, InputError

T = TypeVar("T")

_MAX_GB = 8  # For all of a build's processes together.


class Runaway(InputError):
    """The author's code still runs, so its process must be ended at once."""


def watched(folder: Path, work: Callable[[Watchdog], T]) -> T:
    watchdog = Watchdog(Step("importing it", STEP_SECONDS), _gigabytes, _MAX_GB, least_gb=0)
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work(watchdog))
        except BaseException as error:
            errors.append(error)

    gc.set_threshold(200_000)  # Or it walks the large inputs again and again.
    running = start_deep(run)
    try:
        while True:
            # One long call into C would keep this thread from ever looking again.
            faulthandler.dump_traceback_later(STEP_SECONDS * WAITING_FACTOR, exit=True)
            if running.acquire(timeout=0.2):
                break
            if step := watchdog.overrun():
                raise Runaway(f"{folder / 'checks.py'}: {_complaint(step, watchdog.excess)}")
    finally:
        faulthandler.cancel_dump_traceback_later()
    for error in errors:
        raise error if isinstance(error, InputError | GraderFault) else unexpected(error)
    return results[0]


def unexpected(error: BaseException) -> GraderFault:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return GraderFault(f"{error!r} ({place.filename}, line {place.lineno})")


def _complaint(step: Step, limit: str) -> str:
    if not step.call:
        return f"{step.what or 'building'} takes over {limit}; mend it, or use smaller inputs"
    fix = "mend it, leave that input out, or, if it is only slow, raise the check's seconds"
    return f"{step.what} takes over {limit} on {step.call()}; {fix}"


def _gigabytes() -> float:
    """One model can run away in every process at once, so a large process counts the others."""
    import psutil  # A short build ends before the first look.

    used = psutil.Process().memory_info().rss / 2**30
    if used > _MAX_GB / 16 and (parent := parent_process()):
        with suppress(psutil.Error):
            return sum(p.memory_info().rss for p in psutil.Process(parent.pid).children()) / 2**30
    return used
