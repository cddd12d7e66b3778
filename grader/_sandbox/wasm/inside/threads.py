"""There is only one thread, so another runs to its end as it is started.

That serves for a thread that is started for its deep stack, and for work that is shared out.
"""

import _thread
import asyncio
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from types import SimpleNamespace
from typing import Any


class NeedsThreads(BaseException):
    """The code waits for a thread that cannot run meanwhile. No `except Exception` hides that."""


def _start(thread: Any) -> None:
    if thread._started.is_set():
        raise RuntimeError("threads can only be started once")
    thread._started.set()
    try:
        if not isinstance(thread, threading.Timer):  # It is a watchdog, which would always bite.
            thread.run()
    except SystemExit:
        pass
    except Exception:
        threading.excepthook(threading.ExceptHookArgs((*sys.exc_info(), thread)))


def _wait(condition: object, timeout: float | None = None) -> bool:
    raise NeedsThreads


def _submit(pool: object, work: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
    future: Future[Any] = Future()
    try:
        future.set_result(work(*args, **kwargs))
    except Exception as error:
        future.set_exception(error)
    return future


def _select(timeout: float | None) -> list[object]:
    if timeout is None:
        raise NeedsThreads
    time.sleep(timeout)
    return []


class _Loop(asyncio.BaseEventLoop):
    """An event loop that has no sockets to wait on."""

    _selector = SimpleNamespace(select=_select)

    def _process_events(self, events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def run_in_turn() -> None:
    changes: list[tuple[object, str, object]] = [
        (threading.Thread, "start", _start),
        (threading.Thread, "join", lambda thread, timeout=None: None),
        (threading.Thread, "is_alive", lambda thread: thread is threading.main_thread()),
        (threading.Condition, "wait", _wait),
        (ThreadPoolExecutor, "submit", _submit),
        (_thread, "stack_size", lambda size=0: 0),
        (_thread, "start_new_thread", lambda work, args, kwargs={}: work(*args, **kwargs)),
        (asyncio.events, "new_event_loop", _Loop),
        (asyncio, "new_event_loop", _Loop),
        (asyncio.events._get_event_loop_policy(), "_loop_factory", _Loop),  # type: ignore[attr-defined]
    ]
    for owner, name, value in changes:
        setattr(owner, name, value)
