"""A confined process's end of the line protocol. Each line sent is one letter, then JSON."""

import io
import json
import os
from typing import Any

BROKE_DOWN = 70  # The exit code after an exception in our own code.

_dumps = json.JSONEncoder(ensure_ascii=False).encode


class Channel:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = io.BufferedReader(io.FileIO(incoming), 1 << 16), outgoing

    def read(self) -> str:
        """Return a line, or nothing once the grader has gone."""
        return self._incoming.readline().decode()

    def write(self, letter: str, text: str = "") -> None:
        line = f"{letter}{text}\n".encode("utf-8", "replace")
        while line:
            line = line[os.write(self._outgoing, line) :]

    def await_budget(self) -> None:
        """The last line may change how long we have. Only a host that counts needs to wait."""

    def send(self, letter: str, content: Any) -> None:
        self.write(letter, _dumps(content))


def silence() -> None:
    """Lead the standard streams nowhere, so that only the channel is heard."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
