"""Processes on Linux: forked from a server, and confined."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import threading
import time
import weakref
from functools import cached_property
from pathlib import Path
from typing import Any

from grader._support.errors import GraderFault

from .process import CHUNK_BYTES, TICK, Process, Usage


class ForkServer:
    """A small process that holds no secrets. `command` must end in a loop of `inside`."""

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

    def launch(self, memory_mb: int) -> Process:
        return _Forked(self, memory_mb)

    @cached_property
    def greeting(self) -> Any:
        """What it says once it is ready."""
        return self._reply()

    def ask(self, verb: str, subject: object, *descriptors: int) -> Any:
        with self._asking:
            _ = self.greeting
            with contextlib.suppress(ConnectionError):  # `_reply` says why.
                socket.send_fds(self._control, [json.dumps([verb, subject]).encode()], descriptors)
            return self._reply()

    def _reply(self) -> Any:
        with contextlib.suppress(ConnectionError):
            if reply := self._control.recv(100):
                return json.loads(reply)
        self.process.wait()
        lines = self.process.stderr.read().splitlines() if self.process.stderr else []
        cause = lines[-1].decode(errors="replace") if lines else "it was killed"  # English
        raise GraderFault(f"the process that starts workers ended ({cause})")


def _end(control: socket.socket, server: subprocess.Popen[bytes], owner: int) -> None:
    control.close()
    if os.getpid() == owner:
        with server:
            server.kill()


def cpu_clock(pid: int) -> float:
    try:
        return time.clock_gettime(~pid << 3 | 2)  # What clock_getcpuclockid(3) gives.
    except OSError:
        return 0  # Gone with its server, which `end` reports.


class _Forked:
    """The server reaps it only when asked, so until then its id is not given to another."""

    def __init__(self, server: ForkServer, memory_mb: int) -> None:
        self._server = server
        self._socket, theirs = socket.socketpair()
        try:
            with theirs:
                self.pid = server.ask("fork", memory_mb, theirs.fileno())
        except BaseException:
            self._socket.close()
            raise
        self._socket.settimeout(TICK)

    def send(self, content: memoryview) -> int:
        return self._socket.send(content)

    def receive(self) -> bytes:
        return self._socket.recv(CHUNK_BYTES)

    def cpu_seconds(self) -> float:
        return cpu_clock(self.pid)

    def usage(self) -> Usage:
        try:
            fields = Path(f"/proc/{self.pid}/stat").read_bytes().rpartition(b")")[2].split()
        except OSError:
            return Usage(0, 0)
        return Usage(int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20, int(fields[17]))

    def end(self) -> int:
        if not self._server.broken:
            os.kill(self.pid, signal.SIGKILL)
        self._socket.close()
        return int(self._server.ask("reap", self.pid))
