"""The one place that writes into CPython's own state.

Python 3.12 and 3.13 stop recursion through C, as in `lru_cache`, at a fixed small depth, which
would fail right solutions. No call changes it, and other versions have no such limit.
"""

import sys

LIMITED = sys.implementation.name == "cpython" and sys.version_info[:2] in ((3, 12), (3, 13))


def lift_limit(depth: int) -> bool:
    """Raise it for this thread. Return False, having written nothing, if it cannot be found."""
    if not LIMITED:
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
