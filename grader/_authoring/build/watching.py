"""Running an author's code with room to recurse, and naming the step that does not end."""

import faulthandler
import gc
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from grader._assignments.limits import STEP_SECONDS
from grader._runtime.python.inside.depth import start_deep
from grader._support.errors import GraderFault, InputError

if TYPE_CHECKING:
    from grader._authoring.answering import Answerer

T = TypeVar("T")

_WAITING_FACTOR = 5
_MAX_GB = 8  # For all of a build's processes together.


class Runaway(InputError):
    """The author's code still runs, so its process must be ended at once."""


class _Step(NamedTuple):
    what: str
    seconds: float
    cpu_start: float
    wall_start: float
    call: Callable[[], str] | None = None  # Writes the model's input, which is seldom needed.


class Doing:
    """Is told of each step that runs the author's code. One with no name has no time limit."""

    def __init__(self) -> None:
        self("importing it")

    def __call__(self, what: str) -> None:
        self.step = _Step(what, STEP_SECONDS, time.process_time(), time.monotonic())

    @contextmanager
    def asking(self, answerer: "Answerer", key: str, args: str) -> Iterator[None]:
        """Make one call of the model a step of its own."""
        outer, seconds = self.step.what, answerer.seconds_for(key, args)
        starts = time.process_time(), time.monotonic()
        self.step = _Step(f"{key}: the model", seconds, *starts, partial(answerer.call, args))
        try:
            yield
        finally:
            self(outer)


def watched(folder: Path, work: Callable[[Doing], T]) -> T:
    doing = Doing()
    results: list[T] = []
    errors: list[BaseException] = []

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
            if excess := _excess(doing.step):
                raise Runaway(f"{folder / 'checks.py'}: {excess}")
    finally:
        faulthandler.cancel_dump_traceback_later()
    for error in errors:
        raise error if isinstance(error, InputError | GraderFault) else unexpected(error)
    return results[0]


def unexpected(error: BaseException) -> GraderFault:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return GraderFault(f"{error!r} ({place.filename}, line {place.lineno})")


def _excess(step: _Step) -> str:
    waited = (time.monotonic() - step.wall_start) / _WAITING_FACTOR
    fix = "mend it, or use smaller inputs"
    if step.what and max(time.process_time() - step.cpu_start, waited) > step.seconds:
        amount = f"{step.seconds:g} s"
        if step.call:
            fix = "mend it if it never ends, leave that input out, or raise the check's seconds"
    elif _gigabytes() > _MAX_GB:
        amount = f"{_MAX_GB} GB of memory"
    else:
        return ""
    on_input = f" on {step.call()}" if step.call else ""
    return f"{step.what or 'building'} takes over {amount}{on_input}; {fix}"


def _gigabytes() -> float:
    """One model can run away in every process at once, so a large process counts the others."""
    from multiprocessing import parent_process

    import psutil  # A short build ends before the first look.

    used = psutil.Process().memory_info().rss / 2**30
    if used > _MAX_GB / 16 and (parent := parent_process()):
        with suppress(psutil.Error):
            return sum(p.memory_info().rss for p in psutil.Process(parent.pid).children()) / 2**30
    return used
