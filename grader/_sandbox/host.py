"""What the grader needs of a process that runs a student's code, and of what starts it."""

from typing import NamedTuple, Protocol

TICK = 0.02  # Seconds between two looks at a process.
CHUNK_BYTES = 1 << 16


class Usage(NamedTuple):
    megabytes: float
    threads: int


class Process(Protocol):
    """`send` and `receive` raise TimeoutError after about a TICK without progress."""

    def send(self, content: memoryview) -> int: ...

    def receive(self) -> bytes:
        """Return what it has written, or nothing once it has gone."""

    def cpu_seconds(self) -> float: ...

    def usage(self) -> Usage: ...

    def end(self) -> int:
        """Kill it if it still runs, and return its exit code."""


class Launcher(Protocol):
    confines: bool

    def __hash__(self) -> int: ...

    @property
    def broken(self) -> bool: ...

    def launch(self, memory_mb: int) -> Process: ...

    def close(self) -> None: ...
