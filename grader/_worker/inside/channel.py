"""The worker's end of the line protocol. Each line sent is one letter, then JSON."""

import io
import json
import mmap
import os
from typing import Any

READY = "r"  # Confined and waiting; later, a batch's inputs are decoded.
SURVEY = "b"  # Sent first, where it was asked for.
STATEMENT = "s"  # A top-level statement begins.
FAILED = "f"  # That statement raised.
LOADED = "l"
UNREADABLE = "u"  # The main file does not compile.
ASIDE = "a"  # What the next reply's call did besides answering.
ANSWER = "="
RAISED = "!"
NOT_PLAIN = "?"
BROKE_DOWN = 70  # The exit code after an exception in our own code.
SLATE_BYTES = 1 << 16
RING = b"\a"  # Between a forked worker and the grader, it means "your turn".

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


class SlateChannel(Channel):
    """Writes on a slate of memory that the grader shares, and rings when it is done or full.

    A system call for each answer would cost more than a small call does, and a private buffer
    would be lost in a hang.
    """

    def __init__(self, socket: int, slate: int) -> None:
        super().__init__(socket, socket)
        self._slate = mmap.mmap(slate, SLATE_BYTES)

    def next_request(self) -> str:
        os.write(self._outgoing, RING)
        return self.read()

    def write(self, letter: str, text: str = "") -> None:
        line: bytes | memoryview = f"{letter}{text}\n".encode("utf-8", "replace")
        while len(line) >= (room := SLATE_BYTES - self._slate.tell()):
            self._slate.write(line[:room])
            line = memoryview(line)[room:]
            os.write(self._outgoing, RING)
            self._incoming.read(1)  # It has been read and wiped.
            self._slate.seek(0)
        self._slate.write(line)
