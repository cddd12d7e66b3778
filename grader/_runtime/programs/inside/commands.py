"""The loop of the fork server that starts commands: compilers, programs and validators."""

import contextlib
import gc
import json
import os
import resource
import signal
import socket
from collections.abc import Callable, Collection
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn

from .confine import NOBODY, Guards, may_drop_user
from .rights import rights_to_link, rights_to_read, rights_to_run, rights_to_write
from .syscalls import Role

_REQUEST_BYTES = 1 << 18
_NOT_STARTED = 127


def start_on_request(
    library: list[Path],
    readable: list[Path],
    interpret: Callable[[list[str]], NoReturn],
    off: Collection[str],
) -> NoReturn:
    """Answer ["start", command] with a process id, and ["collect", id] with how it ended.

    A command for our own Python is not executed: the child goes on into `interpret`, which is
    several times quicker. Only such a child may list `library` and open `readable`.
    """
    control, server = socket.socket(fileno=os.dup(0)), os.getpid()
    drops_user, running = may_drop_user(library, off), set[int]()
    for_python, for_others = [*rights_to_read(library, readable)], rights_to_link()

    @lru_cache(maxsize=4)  # A program's many runs share one ruleset.
    def guards_for(role: Role, is_python: bool, writes: str, *reads: str) -> Guards:
        rights = [*(for_python if is_python else for_others), *rights_to_run(map(Path, reads))]
        return Guards(
            role, [*rights, *(rights_to_write(Path(writes)) if writes else ())], drops_user, off
        )

    def start(command: dict[str, Any], streams: list[int]) -> int:
        role: Role = "tool" if command["writes"] else "program"
        rules = role, command["is_python"], command["writes"], *command["reads"]
        shared = None if command["checks_itself"] else guards_for(*rules)
        limits = [(getattr(resource, name), value) for name, value in command["limits"].items()]
        if not (child := os.fork()):

            def confine() -> None:
                # Only the child can name its own memory map, in which a sanitiser finds the stack.
                (shared or guards_for(*rules, "/proc/self/maps")).enforce(server, limits)

            _become(command, streams, confine, interpret)
        running.add(child)
        for descriptor in streams:
            os.close(descriptor)
        return child

    def collect(child: int, wait: bool) -> tuple[int, float, float] | None:
        done, status, used = os.wait4(child, 0 if wait else os.WNOHANG)
        if not done:
            return None
        running.remove(child)
        seconds = used.ru_utime + used.ru_stime
        return os.waitstatus_to_exitcode(status), seconds, used.ru_maxrss / 1024

    gc.freeze()  # Or each child's first collection would copy every page.
    try:
        user = NOBODY if drops_user and not _has_landlock(guards_for("program", True, "")) else None
        control.send(json.dumps(user).encode())
        while (request := socket.recv_fds(control, _REQUEST_BYTES, 3))[0]:
            verb, subject = json.loads(request[0])
            if verb == "kill":
                _kill(subject)
            reply = (
                start(subject, request[1]) if verb == "start" else collect(subject, verb == "kill")
            )
            control.send(json.dumps(reply).encode())
    except ConnectionError:
        pass  # The grader has gone.
    except Exception as error:  # As when the machine has no process left to give.
        os.write(2, f"{error!r}\n".encode())
    for child in () if "lifetime" in off else running:
        _kill(child)
    os._exit(0)


def _become(
    command: dict[str, Any],
    streams: list[int],
    confine: Callable[[], object],
    interpret: Callable[[list[str]], NoReturn],
) -> NoReturn:
    try:
        for number, descriptor in enumerate(streams):
            os.dup2(descriptor, number)
        os.setpgid(0, 0)  # So that a compiler's children can be ended with it.
        os.chdir(command["folder"])
        confine()
        os.closerange(3, 64)
        if command["is_python"]:
            interpret(command["arguments"][1:])
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execve(command["arguments"][0], command["arguments"], command["environment"])
    except OSError as error:
        os.write(2, f"{error}\n".encode(errors="replace"))
    finally:
        os._exit(_NOT_STARTED)


def _kill(child: int) -> None:
    os.kill(child, signal.SIGKILL)
    with contextlib.suppress(OSError):  # It may not have made its group yet.
        os.killpg(child, signal.SIGKILL)


def _has_landlock(guards: Guards) -> bool:
    """Try it in a child, as a container may allow making a ruleset, but not applying one."""
    if not guards.ruleset:
        return False
    if not (child := os.fork()):
        try:
            guards.ruleset.restrict()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0
