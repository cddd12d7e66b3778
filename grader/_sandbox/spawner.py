"""The host off Linux: processes start afresh and unconfined. They are still metered."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import IO

import psutil

from .connection import NativeHost
from .host import CHUNK_BYTES, TICK, Exit, Invocation, Process, Usage

_WINDOWS_CRASHES = {
    0xC0000005: signal.SIGSEGV,  # An access violation.
    0xC00000FD: signal.SIGSEGV,  # A stack overflow.
    0xC0000094: signal.SIGFPE,  # A division by zero.
    0xC0000409: signal.SIGABRT,  # How `abort` ends a program.
}
_ROSETTA_FACTOR = 125 / 3


class Spawner(NativeHost):
    confines = broken = False
    user = None

    def __init__(self, python: list[str], environment: dict[str, str]) -> None:
        """`python` is a worker, or takes the place of our own interpreter in a command."""
        self._python, self._environment = python, environment

    def launch(self, memory_mb: int) -> tuple[Process, socket.socket]:
        process = psutil.Popen(
            self._python,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=self._environment,
            cwd=Path(self._python[0]).anchor,
        )
        return _Spawned(process, ends_children=False), _channel_to(process)

    def start(self, invocation: Invocation, streams: Sequence[IO[bytes]]) -> Process:
        # Nothing keeps it from having children.
        return _Spawned(self._opened(invocation, streams), ends_children=True)

    def start_with_channel(self, invocation: Invocation) -> tuple[Process, socket.socket]:
        process = self._opened(invocation, (subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL))
        return _Spawned(process, ends_children=True), _channel_to(process)

    def _opened(self, invocation: Invocation, streams: Sequence[IO[bytes] | int]) -> psutil.Popen:
        first, *rest = invocation.arguments
        program = self._python if first == sys.executable else [str(invocation.folder / first)]
        return psutil.Popen(
            [*program, *rest],
            stdin=streams[0],
            stdout=streams[1],
            stderr=streams[2],
            env={**self._environment, **invocation.environment},
            cwd=invocation.folder,
        )

    def close(self) -> None:
        pass


class _Spawned:
    def __init__(self, process: psutil.Popen, *, ends_children: bool) -> None:
        self._process, self._ends_children = process, ends_children
        self._cpu_seconds = 0.0

    def cpu_seconds(self) -> float:
        with contextlib.suppress(psutil.Error):
            self._cpu_seconds = cpu_seconds_of(self._process)
        return self._cpu_seconds

    def usage(self) -> Usage:
        with contextlib.suppress(psutil.Error):
            return Usage(self._process.memory_info().rss / 2**20, self._process.num_threads())
        return Usage(0, 0)

    def has_ended(self) -> bool:
        try:
            self._process.wait(TICK)
        except (psutil.TimeoutExpired, subprocess.TimeoutExpired):
            return False
        return True

    def end(self) -> Exit:
        if self._process.returncode is None:
            with contextlib.suppress(psutil.Error):
                children = self._process.children(recursive=True) if self._ends_children else []
                for each in (*children, self._process):
                    each.kill()
        code = int(self._process.wait() or 0)
        # Windows has no signals: give a crash the code that it has elsewhere.
        code = -_WINDOWS_CRASHES[code] if code in _WINDOWS_CRASHES else code
        return Exit(code, self._cpu_seconds, 0)


def _channel_to(process: psutil.Popen) -> socket.socket:
    """Windows cannot wait on a pipe with a time limit, so threads join the pipes to a socket."""
    ours, bridge = socket.socketpair()
    threading.Thread(target=_feed, args=(bridge.dup(), process.stdin), daemon=True).start()
    threading.Thread(target=_drain, args=(process.stdout, bridge), daemon=True).start()
    return ours


def _feed(bridge: socket.socket, pipe: IO[bytes]) -> None:
    with contextlib.suppress(OSError), bridge, pipe:
        while chunk := bridge.recv(CHUNK_BYTES):
            pipe.write(chunk)
            pipe.flush()


def _drain(pipe: IO[bytes], bridge: socket.socket) -> None:
    with contextlib.suppress(OSError), bridge, pipe:
        while chunk := os.read(pipe.fileno(), CHUNK_BYTES):
            bridge.sendall(chunk)
        bridge.shutdown(socket.SHUT_WR)


def cpu_seconds_of(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2]) * _clock_factor()


@cache
def _clock_factor() -> float:
    """For an Intel Python on Apple's processors, psutil 7 takes their ticks for nanoseconds."""
    if sys.platform == "darwin":
        reported = sum(psutil.Process().cpu_times()[:2])
        if time.process_time() > reported * _ROSETTA_FACTOR / 2:
            return _ROSETTA_FACTOR
    return 1
