"""The worker's end of the line protocol. Each line sent is one letter, then JSON."""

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
BROKE_DOWN = 70  # The exit code after an exception in our own code.


class Channel:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = os.fdopen(incoming, "rb", 1 << 16), outgoing

    def read(self) -> str:
        """Return the next line, or nothing once the grader has gone."""
        return self._incoming.readline().decode()

    def write(self, letter: str, text: str = "") -> None:
        line = f"{letter}{text}\n".encode(errors="replace")
        while line:
            line = line[os.write(self._outgoing, line) :]

    def send(self, letter: str, content: Any) -> None:
        self.write(letter, json.dumps(content, ensure_ascii=False))
