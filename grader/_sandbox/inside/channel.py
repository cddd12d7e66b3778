"""A confined process's end of the line protocol. Each line sent is one letter, then JSON."""

import io
import json
import mmap
import os
from typing import Any

BROKE_DOWN = 70  # The exit code after an exception in our own code.
BUFFER_BYTES = 1 << 16
YOUR_TURN = b"\a"

_dumps = json.JSONEncoder(ensure_ascii=False).encode


class Channel:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = io.BufferedReader(io.FileIO(incoming), 1 << 16), outgoing

    def next_request(self) -> str:
        """Return its first line, or nothing once the grader has gone."""
        return self.read()

    def read(self) -> str:
        return self._incoming.readline().decode()

    def write(self, letter: str, text: str = "") -> None:
        line = f"{letter}{text}\n".encode("utf-8", "replace")
        while line:
            line = line[os.write(self._outgoing, line) :]

    def send(self, letter: str, content: Any) -> None:
        self.write(letter, _dumps(content))


class BufferChannel(Channel):
    """Writes in memory that the grader shares, and gives it its turn when it is done or full.

    A system call for each answer would cost more than a small call does, and a private buffer
    would be lost in a hang.
    """

    def __init__(self, socket: int, buffer: int) -> None:
        super().__init__(socket, socket)
        self._buffer = mmap.mmap(buffer, BUFFER_BYTES)

    def next_request(self) -> str:
        os.write(self._outgoing, YOUR_TURN)
        return self.read()

    def write(self, letter: str, text: str = "") -> None:
        line: bytes | memoryview = f"{letter}{text}\n".encode("utf-8", "replace")
        while len(line) >= (room := BUFFER_BYTES - self._buffer.tell()):
            self._buffer.write(line[:room])
            line = memoryview(line)[room:]
            os.write(self._outgoing, YOUR_TURN)
            self._incoming.read(1)  # It has been read and wiped.
            self._buffer.seek(0)
        self._buffer.write(line)


def silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
