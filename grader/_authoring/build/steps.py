"""Running the steps of a build: on every core, with room to recurse, and under the watchdog."""

import faulthandler
import gc
import traceback
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cache, partial
from itertools import islice
from multiprocessing import parent_process
from pathlib import Path
from typing import Any, TypeVar

from grader._assignments.limits import STEP_SECONDS, WAITING_FACTOR, Step, Watchdog
from grader._authoring.cache.pieces import Request
from grader._runtime.python.inside.depth import start_deep
from grader._support.errors import GraderFault, InputError
from grader._support.machine import cores
from grader._support.processes import in_processes

from .builder import Builder

T = TypeVar("T")

_MAX_GB = 8  # For all of a build's processes together.


def build(request: Request, output: Path) -> None:
    """Share out first the checks, and then the functions."""
    with closing(_builder(request, output)):
        step = partial(_step, request, output)
        plan = step(Builder.outline, None)  # Which imports checks.py, for the forks to share.
        processes = 1 if plan.in_order else cores()
        checks = [
            (number, index) for number, count in plan.checks.items() for index in range(count)
        ]
        answers = iter(_each(partial(step, Builder.answer), checks, processes))
        functions = [(number, [*islice(answers, count)]) for number, count in plan.checks.items()]
        _each(partial(step, Builder.finish), functions, processes)


@cache
def _builder(request: Request, output: Path) -> Builder:
    """A process that was not forked makes its own."""
    return Builder(request, output)


def _step(request: Request, output: Path, method: Callable[..., Any], job: object) -> Any:
    builder = _builder(request, output)
    return watched(builder.assignment.folder, partial(method, builder, job))


def _each(task: Callable[[Any], Any], jobs: Sequence[Any], processes: int) -> list[Any]:
    """List what each job gives, or raise what the first in order raises, however they are timed."""
    if min(processes, len(jobs)) <= 1:
        return [task(job) for job in jobs]
    found: dict[int, Any] = {}
    numbered = reversed([*enumerate(jobs)])  # Authors go from small to large, and those take long.
    with closing(in_processes(partial(_on_second, task), numbered, processes)) as outcomes:
        for (number, _), outcome in outcomes:
            if isinstance(outcome, Runaway):
                raise outcome
            found[number] = outcome
    for error in (found[n] for n in sorted(found) if isinstance(found[n], Exception)):
        raise error if isinstance(error, InputError | OSError) else GraderFault(error)
    return [found[number] for number in range(len(jobs))]


def _on_second(task: Callable[[Any], Any], pair: tuple[int, Any]) -> Any:
    return task(pair[1])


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
