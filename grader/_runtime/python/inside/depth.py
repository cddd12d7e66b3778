"""Room for deep recursion, whatever the platform's stack and whatever students set."""

import _thread  # Once `threading` is imported, every fork pays for its handlers.
import sys
from collections.abc import Callable

FRAMES = 200_000
STACK_BYTES = 255 * 2**20  # Windows refuses 256 MB.
SPARE_FRAMES = 100  # For ours.
set_recursion_limit = sys.setrecursionlimit
_DEEP = "Room for deep recursion through C"
unlifted: dict[str, str] = {}  # For `grader doctor`, beside the guards that could not be set.


def start_deep(work: Callable[[], None]) -> _thread.LockType:
    """Run `work` in a thread that can recurse FRAMES deep, even through C.

    Returns a lock that is held until the work ends.
    """
    running = _thread.allocate_lock()

    def deep() -> None:
        try:
            if not _lift_c_limit(4 * FRAMES):
                unlifted[_DEEP] = "this build of Python keeps its limit in an unknown place"
            work()
        finally:
            running.release()

    set_recursion_limit(FRAMES + SPARE_FRAMES)
    _thread.stack_size(STACK_BYTES)
    running.acquire()
    _thread.start_new_thread(deep, ())
    return running


def _lift_c_limit(depth: int) -> bool:
    """Raise it for this thread. Return False, having written nothing, if it cannot be found.

    This is the one place that writes into CPython's own state. Python 3.12 and 3.13 stop recursion
    through C, as in `lru_cache`, at a fixed small depth, which would fail right solutions. No call
    changes it, and other versions have no such limit.
    """
    if sys.implementation.name != "cpython" or sys.version_info[:2] not in ((3, 12), (3, 13)):
        return True
    import ctypes

    current = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))
    state = (ctypes.c_int * 16).from_address(current())
    # It is the int after the recursion limit, near the top of the thread's state.
    for index in range(len(state) - 1):
        if state[index] == sys.getrecursionlimit() and 0 < state[index + 1] <= 20_000:
            state[index + 1] = depth
            return True
    return False


def ignore_student_limits() -> None:
    """`setrecursionlimit(10_000)` is meant to raise the limit, but here it would lower it."""
    sys.setrecursionlimit = lambda limit: None
    # Threads get room for a dozen at once, or the whole stack if the student asks for any size.
    set_stack_size = _thread.stack_size
    set_stack_size(64 * 2**20)
    for module in filter(None, (_thread, sys.modules.get("threading"))):
        vars(module)["stack_size"] = lambda size=0: set_stack_size(STACK_BYTES)
