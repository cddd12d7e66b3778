"""Ending with the grader. Only Linux does that for us, and a loop would run until a restart."""

import _thread
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from grader._sandbox.inside.channel import BROKE_DOWN

from .depth import start_deep

_LOOK_SECONDS = 0.5


def run_until_the_end(work: Callable[[], None], grader: int | None) -> NoReturn:
    """A fork server need not watch its `grader`: it ends when its socket closes."""
    running = start_deep(work)  # A fork takes this thread's stack along.
    if grader:
        _wait_for(running, grader)
    else:
        running.acquire()
    os._exit(BROKE_DOWN)


def _wait_for(running: _thread.LockType, grader: int) -> None:
    """Return when the work has ended, or the process `grader`, which started us, has gone."""
    if sys.platform == "win32":  # There an orphan keeps its parent's number.
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, grader)
        except OSError:  # Not being allowed to watch is no reason to fail a student.
            running.acquire()
            return
        while not running.acquire(timeout=_LOOK_SECONDS):
            if _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_OBJECT_0:
                return
    else:
        parent = os.getppid()  # The grader, unless our Python is behind a wrapper.
        while not running.acquire(timeout=_LOOK_SECONDS):
            if os.getppid() != parent:
                return
