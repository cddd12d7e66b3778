"""The host on Linux: processes are forked from a server, and confined."""

import contextlib
import json
import os
import re
import socket
import subprocess
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from grader._support.errors import GraderFault

from .connection import NativeHost
from .host import TICK, Exit, Invocation, Process, Usage

_STATUS = re.compile(rb"^(VmRSS|VmPTE|Threads):\s*(\d+)", re.MULTILINE)


class ForkServer(NativeHost):
    """A small process that holds no secrets. `command` must end in `inside.forking`."""

    confines = True

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=environment,
                cwd="/",
                start_new_session=True,  # Out of reach of Ctrl-C, which must not look like a crash.
            )
        self._asking = threading.Lock()  # A build tries several known mistakes at once.
        self._end = weakref.finalize(self, _end, self._control, self.process, os.getpid())

    @property
    def broken(self) -> bool:
        return self.process.poll() is not None

    def close(self) -> None:
        self._end()

    @cached_property
    def user(self) -> int | None:
        user: int | None = self._reply()  # The first thing that it says, once it is ready.
        return user

    def launch(self, memory_mb: int) -> tuple[Process, socket.socket]:
        ours, theirs = socket.socketpair()
        try:
            with theirs:
                pid = self.ask("start", memory_mb, theirs.fileno())
        except BaseException:
            ours.close()
            raise
        return _Forked(self, pid, has_children=False), ours

    def start(self, invocation: Invocation, streams: Sequence[IO[bytes]]) -> Process:
        details = {
            "arguments": invocation.arguments,
            "folder": str(invocation.folder),
            "environment": invocation.environment,
            **invocation.rules,
        }
        pid = self.ask("start", details, *(each.fileno() for each in streams))
        return _Forked(self, pid, has_children=invocation.has_children)

    def start_with_channel(self, invocation: Invocation) -> tuple[Process, socket.socket]:
        ours, theirs = socket.socketpair()
        try:
            with theirs, theirs.makefile("rb") as stream, Path(os.devnull).open("wb") as nowhere:
                return self.start(invocation, (stream, stream, nowhere)), ours
        except BaseException:
            ours.close()
            raise

    def ask(self, verb: str, subject: object, *descriptors: int) -> Any:
        with self._asking:
            _ = self.user
            with contextlib.suppress(ConnectionError):  # `_reply` says why.
                socket.send_fds(self._control, [json.dumps([verb, subject]).encode()], descriptors)
            return self._reply()

    def _reply(self) -> Any:
        with contextlib.suppress(ConnectionError):
            if reply := self._control.recv(100):
                return json.loads(reply)
        self.process.wait()
        lines = self.process.stderr.read().splitlines() if self.process.stderr else []
        cause = lines[-1].decode(errors="replace") if lines else "it was killed"
        raise GraderFault(f"the process that starts workers ended ({cause})")


def _end(control: socket.socket, server: subprocess.Popen[bytes], owner: int) -> None:
    control.close()
    if os.getpid() == owner:
        with server:
            server.kill()


def _cpu_clock(pid: int) -> float:
    try:
        return time.clock_gettime(~pid << 3 | 2)  # What clock_getcpuclockid(3) gives.
    except OSError:
        return 0  # Gone with its server, which `end` reports.


class _Forked:
    """The server reaps it only when asked, so until then its id is not given to another."""

    def __init__(self, server: ForkServer, pid: int, *, has_children: bool) -> None:
        self._server, self._pid, self._has_children = server, pid, has_children
        self._exit: Exit | None = None
        self._pause = TICK / 200  # It is asked after only when it is about to end.

    def cpu_seconds(self) -> float:
        return sum(map(_cpu_clock, self._family(self._pid)))

    def usage(self) -> Usage:
        found = []
        for pid in self._family(self._pid):
            with contextlib.suppress(OSError):
                found += _STATUS.findall(Path(f"/proc/{pid}/status").read_bytes())
        kilobytes = sum(int(number) for name, number in found if name != b"Threads")
        threads = sum(int(number) for name, number in found if name == b"Threads")
        return Usage(kilobytes / 1024, threads)

    def has_ended(self) -> bool:
        if reply := self._server.ask("collect", self._pid):
            self._exit = Exit(*reply)
            return True
        time.sleep(self._pause)
        self._pause = min(TICK, 2 * self._pause)
        return False

    def end(self) -> Exit:
        if self._exit is None:
            self._exit = Exit(*self._server.ask("kill", self._pid))
        return self._exit

    def _family(self, pid: int) -> Iterator[int]:
        yield pid
        if self._has_children:
            with contextlib.suppress(OSError):
                for child in Path(f"/proc/{pid}/task/{pid}/children").read_bytes().split():
                    yield from self._family(int(child))
