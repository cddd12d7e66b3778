"""A pool of processes, in which the loss of one costs one job at most.

The standard pools either hang or fail every job when a process dies, and outlive a killed parent.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from .machine import cores
from .translation import tr

ATTEMPTS = 2
# A fork shares the loaded suite and starts at once, but is safe on Linux only.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_MOST_ON_WINDOWS = 60  # It can wait for no more at once.


def in_processes(
    task: Callable[..., Any], jobs: Iterator[Any], processes: int | None
) -> Generator[tuple[Any, Any], None, None]:
    """Yield each job with what `task(job)` returned or raised, as `Executor.run` does."""
    most = processes or cores()
    most = min(most, _MOST_ON_WINDOWS) if sys.platform == "win32" else most
    busy: dict[Any, _Process] = {}
    idle: list[_Process] = []
    upcoming = next(jobs, None)
    others = set(multiprocessing.active_children())
    try:
        while upcoming is not None or busy:
            if upcoming is not None and len(busy) < most:
                process = idle.pop() if idle else _Process(task)
                busy[process.pipe] = process
                process.give(upcoming, attempt=1)
                upcoming = next(jobs, None)  # Prepared while every process has work.
                continue
            process = busy.pop(wait(list(busy))[0])
            try:
                outcome = process.pipe.recv()
            except (EOFError, OSError):
                outcome = RuntimeError(
                    tr("a grading process died, with exit code {code}", code=process.stop())
                )
                if process.attempt < ATTEMPTS:
                    fresh = _Process(task)
                    busy[fresh.pipe] = fresh
                    fresh.give(process.job, process.attempt + 1)
                    continue
            else:
                idle.append(process)
            yield process.job, outcome
        for process in idle:
            process.give(None, attempt=1)
        for process in idle:
            process.stop(grace=5)
    finally:
        # Ctrl-C can come while a process is in neither list. Python would wait for it for ever.
        left = set(multiprocessing.active_children()) - others
        for child in left:
            child.kill()
        for child in left:
            child.join()


class _Process:
    def __init__(self, task: Callable[..., Any]) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(task, theirs))
        self._process.start()
        theirs.close()

    def give(self, job: Any, attempt: int) -> None:
        self.job, self.attempt = job, attempt
        with suppress(OSError):  # If it has died, the next read says so.
            self.pipe.send(job)

    def stop(self, grace: float = 0) -> int:
        self._process.join(grace)
        self._process.kill()
        self._process.join()
        self.pipe.close()
        return int(self._process.exitcode)


def _serve(task: Callable[..., Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on.
    if sys.platform == "linux":
        with suppress(OSError):  # Or each answer of a worker would switch its core over to us.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while (job := pipe.recv()) is not None:
            try:
                outcome = task(job)
            except Exception as error:
                outcome = error
            pipe.send(outcome)
    if close := getattr(task, "close", None):
        close()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
