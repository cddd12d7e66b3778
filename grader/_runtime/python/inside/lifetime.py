"""Ending with the grader. Only Linux does that for us, and a loop would run until a restart."""

import _thread
import os
import sys

_LOOK_SECONDS = 0.5


def wait_for(running: _thread.LockType, grader: int) -> None:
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
