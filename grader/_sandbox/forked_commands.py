"""Commands on Linux: started by a fork server, and confined."""

import ctypes
import math
import os
import re
import select
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from grader._support.errors import GraderFault

from .command import MB, Command, Running
from .fork_server import ForkServer, cpu_clock
from .process import CHUNK_BYTES, TICK, Usage

_STATUS = re.compile(rb"^(VmRSS|VmPTE|Threads):\s*(\d+)", re.MULTILINE)
_CLOSE_ON_EXEC = 1


def memory_file() -> int:
    # Some builds of Python, such as conda's, lack os.memfd_create.
    descriptor: int = ctypes.pythonapi.memfd_create(b"algograder", _CLOSE_ON_EXEC)
    if descriptor < 0:
        raise GraderFault("the system gave no memory for a program's input and output")
    return descriptor


class CommandServer(ForkServer):
    """Its `command` must end in `commands.start_on_request`."""

    @property
    def user(self) -> int | None:
        return self.greeting and int(self.greeting)

    def start(self, command: Command, given: bytes) -> Running:
        return _Started(self, command, given)


def _request(command: Command) -> dict[str, object]:
    environment = {"LC_ALL": "C.UTF-8", "MALLOC_ARENA_MAX": "1"}
    inherited = ["LD_LIBRARY_PATH"]
    if command.writes:
        environment |= {"TMPDIR": str(command.writes), "HOME": str(command.writes)}
        inherited.append("PATH")
    return {
        "arguments": command.arguments,
        "is_python": command.arguments[0] == sys.executable,
        "checks_itself": command.checks_itself,
        "folder": str(command.folder),
        "reads": [str(path) for path in (command.folder, *command.reads)],
        "writes": str(command.writes or ""),
        "environment": environment | {k: os.environ[k] for k in inherited if k in os.environ},
        "limits": _limits(command),
    }


def _limits(command: Command) -> dict[str, int]:
    """We watch time and resident memory. These hold even while we are not looking."""
    limits = {
        "RLIMIT_CPU": math.ceil(command.seconds) + 2,
        "RLIMIT_FSIZE": int(command.output_mb * MB) + 1,
        "RLIMIT_NOFILE": 1024 if command.writes else 64,
        "RLIMIT_STACK": min(command.memory_mb, command.stack_mb) * MB,
    }
    if not command.checks_itself:  # Each thread reserves a whole stack.
        limits["RLIMIT_AS"] = (4096 + command.memory_mb) * MB + 16 * limits["RLIMIT_STACK"]
    return limits


class _Started:
    """Its input and output are files in memory, so it can map them, and never waits for us."""

    total_seconds = peak_megabytes = 0.0

    def __init__(self, server: CommandServer, command: Command, given: bytes) -> None:
        self._server, self._has_children = server, bool(command.writes)
        self._code: int | None = None
        self._pause = TICK / 200
        with ExitStack() as theirs, ExitStack() as ours:
            source = theirs.enter_context(open(memory_file(), "r+b"))
            source.write(given)
            source.seek(0)
            self._output = ours.enter_context(open(memory_file(), "rb", 0))
            self._errors, errors = os.pipe()
            ours.callback(os.close, self._errors)
            theirs.callback(os.close, errors)
            streams = source.fileno(), self._output.fileno(), errors
            self._pid: int = server.ask("start", _request(command), *streams)
            self._files = ours.pop_all()
        self._poll = select.poll()
        self._poll.register(self._errors, select.POLLIN)

    def send(self, content: memoryview) -> int:
        raise BrokenPipeError  # It has its whole input already.

    def receive(self) -> bytes:
        if not self._poll.poll(TICK * 1000):
            raise TimeoutError
        if (chunk := os.read(self._errors, CHUNK_BYTES)) or self._collect("collect"):
            return chunk
        time.sleep(self._pause)  # It is about to end, or has closed its standard error.
        self._pause = min(TICK, 2 * self._pause)
        raise TimeoutError

    def cpu_seconds(self) -> float:
        return sum(map(cpu_clock, self._family(self._pid)))

    def usage(self) -> Usage:
        found = []
        for pid in self._family(self._pid):
            with suppress(OSError):
                found += _STATUS.findall(Path(f"/proc/{pid}/status").read_bytes())
        threads = sum(int(number) for name, number in found if name == b"Threads")
        return Usage((sum(int(number) for _, number in found) - threads) / 1024, threads)

    def output_bytes(self) -> int:
        return os.fstat(self._output.fileno()).st_size

    def output(self) -> bytes:
        return os.pread(self._output.fileno(), self.output_bytes(), 0)

    def end(self) -> int:
        if self._code is None:
            self._collect("kill")
        return self._code or 0

    def close(self) -> None:
        with self._files:
            self.end()

    def _collect(self, verb: str) -> bool:
        if reply := self._server.ask(verb, self._pid):
            self._code, self.total_seconds, self.peak_megabytes = reply
        return bool(reply)

    def _family(self, pid: int) -> Iterator[int]:
        yield pid
        if self._has_children:
            with suppress(OSError):
                for child in Path(f"/proc/{pid}/task/{pid}/children").read_bytes().split():
                    yield from self._family(int(child))
