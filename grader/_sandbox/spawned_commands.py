"""Commands that start unconfined, where there is no fork server. They are still metered."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress

import psutil

from .command import MB, Command, Running
from .process import CHUNK_BYTES, TICK, Usage
from .systems import cpu_seconds_of, exit_code

_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "SDKROOT", "DEVELOPER_DIR")
_MAX_ERROR_BYTES = 256 * MB


class CommandSpawner:
    confines = broken = False
    user = None

    def __init__(self, python: list[str], environment: dict[str, str]) -> None:
        """`python` takes the place of our own interpreter in a command."""
        self._python = python
        self._environment = environment | {k: os.environ[k] for k in _INHERITED if k in os.environ}

    def start(self, command: Command, given: bytes) -> Running:
        first, *rest = command.arguments
        program = self._python if first == sys.executable else [str(command.folder / first)]
        scratch = dict.fromkeys(("TMPDIR", "TMP", "HOME"), str(command.writes or command.folder))
        return _Spawned([*program, *rest], command, given, self._environment | scratch)

    def close(self) -> None:
        pass


class _Spawned:
    total_seconds = peak_megabytes = 0.0

    def __init__(
        self, arguments: list[str], command: Command, given: bytes, environment: dict[str, str]
    ) -> None:
        self._most_output = command.output_mb * MB
        self._errors_read: int | None = None
        with ExitStack() as files:
            source, self._output, self._errors = (
                files.enter_context(tempfile.TemporaryFile()) for _ in range(3)
            )
            source.write(given)
            source.seek(0)
            self._process = psutil.Popen(
                arguments,
                stdin=source,
                stdout=self._output,
                stderr=self._errors,
                cwd=command.folder,
                env=environment,
            )
            self._files = files.pop_all()

    def send(self, content: memoryview) -> int:
        raise BrokenPipeError  # It has its whole input already.

    def receive(self) -> bytes:
        if self._errors_read is None:
            errors = os.fstat(self._errors.fileno()).st_size
            if self.output_bytes() > self._most_output or errors > _MAX_ERROR_BYTES:
                self.end()
            try:
                self._process.wait(TICK)
            except (psutil.TimeoutExpired, subprocess.TimeoutExpired):
                raise TimeoutError from None
            self._errors_read = self._errors.seek(0)
        return self._errors.read(CHUNK_BYTES)

    def cpu_seconds(self) -> float:
        with suppress(psutil.Error):
            self.total_seconds = cpu_seconds_of(self._process)
        return self.total_seconds

    def usage(self) -> Usage:
        with suppress(psutil.Error):
            return Usage(self._process.memory_info().rss / MB, self._process.num_threads())
        return Usage(0, 0)

    def output_bytes(self) -> int:
        return os.fstat(self._output.fileno()).st_size

    def output(self) -> bytes:
        self._output.seek(0)
        printed = self._output.read()
        return printed.replace(b"\r\n", b"\n") if sys.platform == "win32" else printed

    def end(self) -> int:
        if self._process.returncode is None:
            with suppress(psutil.Error):
                for each in (*self._process.children(recursive=True), self._process):
                    each.kill()
        return exit_code(int(self._process.wait() or 0))

    def close(self) -> None:
        with self._files:
            self.end()
