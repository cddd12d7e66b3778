"""The fork server's loop."""

import contextlib
import gc
import json
import os
import signal
import socket
from collections.abc import Callable, Collection
from typing import Any, NoReturn

_REQUEST_BYTES = 1 << 18
# What a new process does. It is given the server's id, and must confine itself.
Life = Callable[[int], NoReturn]


def fork_on_request(
    life_for: Callable[[Any, list[int]], Life], user: int | None, off: Collection[str]
) -> NoReturn:
    """Answer ["start", details] with a process id, and ["collect" or "kill", id] with its exit.

    `life_for` gets the details and the descriptors that came with them. It runs before the fork,
    so that children can share what it prepares. The grader is first told their `user`.
    """
    control, server = socket.socket(fileno=os.dup(0)), os.getpid()
    running: set[int] = set()

    def start(details: Any, descriptors: list[int]) -> int:
        life = life_for(details, descriptors)
        if not (child := os.fork()):
            try:
                control.close()
                life(server)
            finally:
                os._exit(1)
        running.add(child)
        for descriptor in descriptors:
            os.close(descriptor)
        return child

    def collect(child: int, *, kill: bool) -> tuple[int, float, float] | None:
        if kill:
            _kill(child)
        done, status, used = os.wait4(child, 0 if kill else os.WNOHANG)
        if not done:
            return None
        running.remove(child)
        seconds = used.ru_utime + used.ru_stime
        return os.waitstatus_to_exitcode(status), seconds, used.ru_maxrss / 1024

    gc.freeze()  # Or each child's first collection would copy every page.
    try:
        control.send(json.dumps(user).encode())
        while (request := socket.recv_fds(control, _REQUEST_BYTES, 3))[0]:
            (verb, subject), descriptors = json.loads(request[0]), request[1]
            if verb == "start":
                reply: object = start(subject, descriptors)
            else:
                reply = collect(subject, kill=verb == "kill")
            control.send(json.dumps(reply).encode())
    except ConnectionError:
        pass  # The grader has gone.
    except Exception as error:  # As when the machine has no process left to give.
        os.write(2, f"{error!r}\n".encode())
    if "lifetime" not in off:
        for child in running:
            _kill(child)
    os._exit(0)


def _kill(child: int) -> None:
    os.kill(child, signal.SIGKILL)
    with contextlib.suppress(OSError):  # It may have made no group of its own.
        os.killpg(child, signal.SIGKILL)
