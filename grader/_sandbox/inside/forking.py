"""The fork server's loop."""

import gc
import json
import os
import socket
from collections.abc import Callable
from typing import NoReturn

from .channel import Channel, silence
from .confine import Confinement


def fork_on_request(
    confinement: Confinement, serve: Callable[[Channel, dict[str, str]], NoReturn]
) -> NoReturn:
    """Answer ["fork", megabytes] with a process id, and ["reap", id] with its exit code.

    Each child is confined, and then calls `serve` with its channel and the guards that it lacks.
    """
    control, server = socket.socket(fileno=os.dup(0)), os.getpid()
    gc.freeze()  # Or each child's first collection would copy every page.

    def become_child(memory_mb: int, ends: list[int]) -> NoReturn:
        try:
            control.close()
            silence()
            unguarded = confinement.apply(server, memory_mb)
            serve(Channel(ends[0], ends[0]), unguarded)
        finally:
            os._exit(1)

    try:
        control.send(b"0")
        while (request := socket.recv_fds(control, 100, 1))[0]:
            (verb, number), ends = json.loads(request[0]), request[1]
            if verb == "reap":
                reply = os.waitstatus_to_exitcode(os.waitpid(number, 0)[1])
            elif reply := os.fork():
                os.close(ends[0])
            else:
                become_child(number, ends)
            control.send(b"%d" % reply)
    except ConnectionError:
        pass  # The grader has gone.
    except Exception as error:  # As when the machine has no process left to give.
        os.write(2, f"{error!r}\n".encode())
    os._exit(0)
