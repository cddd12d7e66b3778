"""Starting, measuring and ending worker processes: forked on Linux, spawned elsewhere."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from .._errors import GraderFault
from .packages import Packages

_BOOT = (
    "import sys, json; standard, options = sys.path[:], json.loads(sys.argv[1]);"
    "sys.path += options['engine'];"
    "from grader._worker.inside.start import main; main(standard, options)"
)
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MALLOC_ARENA_MAX": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "SYSTEMROOT", "PYTHONHOME")


class Usage(NamedTuple):
    megabytes: float
    threads: int


class Process(Protocol):
    channel: socket.socket

    def cpu_seconds(self) -> float: ...

    def usage(self) -> Usage: ...

    def end(self) -> int:
        """Kill it if it still runs, and return its exit code."""


class Template:
    """A small process that holds no secrets, from which confined workers are forked."""

    def __init__(self, packages: Packages, off: Collection[str]) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = _start(packages, theirs.fileno(), fork=True, off=off)
        self._started = False
        self.dismiss = weakref.finalize(self, _dismiss, self._control, self.process, os.getpid())

    def launch(self, memory_mb: int) -> Process:
        if not self._started:
            self._reply()
            self._started = True
        ours, theirs = socket.socketpair()
        with theirs:
            return _Forked(self, self.ask("fork", memory_mb, theirs.fileno()), ours)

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

    def __init__(self, template: Template, pid: int, channel: socket.socket) -> None:
        self._template, self.pid, self.channel = template, pid, channel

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
        self.channel.close()
        return self._template.ask("reap", self.pid)


class Spawner:
    """Starts each worker as a new interpreter, with no `fork`, `resource` or confinement."""

    def __init__(self, packages: Packages) -> None:
        self._packages = packages

    def launch(self, memory_mb: int) -> Process:
        return _Spawned(_start(self._packages, subprocess.PIPE, fork=False))


class _Spawned:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        import psutil

        self._process, self._measured, self._gone = (
            process,
            psutil.Process(process.pid),
            psutil.Error,
        )
        # Windows cannot wait on a pipe with a time limit, so threads join the pipes to a socket.
        self.channel, bridge = socket.socketpair()
        threading.Thread(target=_feed, args=(bridge.dup(), process.stdin), daemon=True).start()
        threading.Thread(target=_drain, args=(process.stdout, bridge), daemon=True).start()
        self._cpu_seconds = 0.0

    def cpu_seconds(self) -> float:
        with contextlib.suppress(self._gone):
            self._cpu_seconds = sum(self._measured.cpu_times()[:2])
        return self._cpu_seconds

    def usage(self) -> Usage:
        with contextlib.suppress(self._gone):
            return Usage(self._measured.memory_info().rss / 2**20, self._measured.num_threads())
        return Usage(0, 0)

    def end(self) -> int:
        self._process.kill()
        self.channel.close()
        return self._process.wait()


def _feed(bridge: socket.socket, pipe: IO[bytes]) -> None:
    with contextlib.suppress(OSError), bridge, pipe:
        while chunk := bridge.recv(1 << 16):
            pipe.write(chunk)
            pipe.flush()


def _drain(pipe: IO[bytes], bridge: socket.socket) -> None:
    with contextlib.suppress(OSError), bridge, pipe:
        while chunk := os.read(pipe.fileno(), 1 << 16):
            bridge.sendall(chunk)
        bridge.shutdown(socket.SHUT_WR)


def _start(
    packages: Packages, stdin: int, *, fork: bool, off: Collection[str] = ()
) -> subprocess.Popen[bytes]:
    specs = map(find_spec, ("grader", "landlockpy", "seccompy"))
    options = {
        "engine": [str(Path(spec.origin).parents[1]) for spec in specs if spec and spec.origin],
        "fork": fork,
        "off": list(off),
        "packages": packages.places,
        "preload": packages.named,
    }
    # In a Windows virtual environment, sys.executable is a launcher whose child does the work.
    python = getattr(sys, "_base_executable", "") if sys.platform == "win32" else sys.executable
    return subprocess.Popen(
        [python, "-S", "-P", "-c", _BOOT, json.dumps(options)],
        stdin=stdin,
        stdout=subprocess.DEVNULL if fork else subprocess.PIPE,
        stderr=subprocess.PIPE if fork else subprocess.DEVNULL,
        env=_ENVIRONMENT | {k: os.environ[k] for k in _NEEDED_TO_START if k in os.environ},
        cwd=Path(sys.executable).anchor,
        start_new_session=fork,  # Out of reach of Ctrl-C, which must not look like a crash.
    )
