"""Processes that start afresh and unconfined, where there is no `fork` or `resource`."""

import contextlib
import os
import socket
import subprocess
import threading
from pathlib import Path
from typing import IO

import psutil

from .process import CHUNK_BYTES, TICK, Process, Usage
from .systems import cpu_seconds_of, exit_code


class Spawner:
    confines = broken = False

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._command, self._environment = command, environment

    def launch(self, memory_mb: int) -> Process:
        process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=self._environment,
            cwd=Path(self._command[0]).anchor,
        )
        return _Spawned(process)

    def close(self) -> None:
        pass


class _Spawned:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process, self._measured = process, psutil.Process(process.pid)
        # Windows cannot wait on a pipe with a time limit, so threads join the pipes to a socket.
        self._socket, bridge = socket.socketpair()
        self._socket.settimeout(TICK)
        threading.Thread(target=_feed, args=(bridge.dup(), process.stdin), daemon=True).start()
        threading.Thread(target=_drain, args=(process.stdout, bridge), daemon=True).start()
        self._cpu_seconds = 0.0

    def send(self, content: memoryview) -> int:
        return self._socket.send(content)

    def receive(self) -> bytes:
        return self._socket.recv(CHUNK_BYTES)

    def cpu_seconds(self) -> float:
        with contextlib.suppress(psutil.Error):
            self._cpu_seconds = cpu_seconds_of(self._measured)
        return self._cpu_seconds

    def usage(self) -> Usage:
        with contextlib.suppress(psutil.Error):
            return Usage(self._measured.memory_info().rss / 2**20, self._measured.num_threads())
        return Usage(0, 0)

    def end(self) -> int:
        self._process.kill()
        self._socket.close()
        return exit_code(self._process.wait())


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
