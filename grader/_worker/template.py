"""Workers on Linux: forked from a template process, and confined."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
import weakref
from collections.abc import Collection
from pathlib import Path

from .._errors import GraderFault
from .inside.channel import RING
from .packages import Packages
from .process import CHUNK_BYTES, TICK, Process, Usage, start_python
from .slate import Slate


class Template:
    """A small process that holds no secrets, from which confined workers are forked."""

    def __init__(self, packages: Packages, off: Collection[str]) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = start_python(packages, theirs.fileno(), fork=True, off=off)
        self._started = False
        self.dismiss = weakref.finalize(self, _dismiss, self._control, self.process, os.getpid())

    def launch(self, memory_mb: int) -> Process:
        if not self._started:
            self._reply()
            self._started = True
        return _Forked(self, memory_mb)

    def ask(self, verb: str, number: int, *descriptors: int) -> int:
        with contextlib.suppress(ConnectionError):  # `_reply` says why.
            socket.send_fds(self._control, [json.dumps([verb, number]).encode()], descriptors)
        return self._reply()

    def _reply(self) -> int:
        with contextlib.suppress(ConnectionError):
            if reply := self._control.recv(100):
                return int(reply)
        self.process.wait()
        lines = self.process.stderr.read().splitlines() if self.process.stderr else []
        cause = lines[-1].decode(errors="replace") if lines else "it was killed"
        raise GraderFault(f"the process that starts workers ended ({cause})")


def _dismiss(control: socket.socket, template: subprocess.Popen[bytes], owner: int) -> None:
    control.close()
    if os.getpid() == owner:
        with template:
            template.kill()


class _Forked:
    """The template reaps it only when asked, so until then its id is not given to another."""

    def __init__(self, template: Template, memory_mb: int) -> None:
        self._template, self._slate = template, Slate()
        self._socket, theirs = socket.socketpair()
        try:
            with theirs:
                self.pid = template.ask("fork", memory_mb, theirs.fileno(), self._slate.descriptor)
        except BaseException:
            self._hang_up()
            raise
        self._socket.settimeout(TICK)

    def send(self, content: memoryview) -> int:
        return self._socket.send(content)

    def receive(self) -> bytes:
        try:
            heard = self._socket.recv(CHUNK_BYTES)
        except TimeoutError:
            heard = RING  # Look all the same.
        except ConnectionError:
            heard = b""
        if noise := heard.strip(RING):
            return noise  # To be refused, like any other.
        chunk = self._slate.read()
        if self._slate.wipe_if_full():
            with contextlib.suppress(OSError):  # The next look finds that it has gone.
                self._socket.send(RING)
        if heard and not chunk:
            raise TimeoutError
        return chunk

    def cpu_seconds(self) -> float:
        try:
            return time.clock_gettime(~self.pid << 3 | 2)  # What clock_getcpuclockid(3) gives.
        except OSError:
            return 0  # Gone with its template, which `end` reports.

    def usage(self) -> Usage:
        try:
            fields = Path(f"/proc/{self.pid}/stat").read_bytes().rpartition(b")")[2].split()
        except OSError:
            return Usage(0, 0)
        return Usage(int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20, int(fields[17]))

    def end(self) -> int:
        if self._template.process.poll() is None:
            os.kill(self.pid, signal.SIGKILL)
        self._hang_up()
        return self._template.ask("reap", self.pid)

    def _hang_up(self) -> None:
        self._socket.close()
        os.close(self._slate.descriptor)
