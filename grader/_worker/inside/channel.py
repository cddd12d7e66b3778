"""The worker's end of the line protocol. Each line sent is one letter, then JSON."""

import io
import json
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
RING = b"\a"  # No line: it goes the other way along the socket that brings requests.
BROKE_DOWN = 70  # The exit code after an exception in our own code.


class Channel:
    def __init__(self, incoming: int, outgoing: int, *, rings: bool) -> None:
        self._incoming, self._outgoing = io.BufferedReader(io.FileIO(incoming), 1 << 16), outgoing
        self._rings = rings

    def next_request(self) -> str:
        """Return its first line, or nothing once the grader has gone."""
        if self._rings:  # The grader naps on the incoming socket until we have done.
            os.write(self._incoming.fileno(), RING)
        return self.read()

    def read(self) -> str:
        return self._incoming.readline().decode()

    def write(self, letter: str, text: str = "") -> None:
        line = f"{letter}{text}\n".encode("utf-8", "replace")
        while line:
            line = line[os.write(self._outgoing, line) :]

    def send(self, letter: str, content: Any) -> None:
        self.write(letter, json.dumps(content, ensure_ascii=False))
