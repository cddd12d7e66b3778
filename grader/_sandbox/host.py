"""What the grader needs of a process that runs a student's code, and of the host that starts it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from .connection import Connection, Stopped

TICK = 0.02  # Seconds between two looks at a process.
CHUNK_BYTES = 1 << 16


class Usage(NamedTuple):
    megabytes: float
    threads: int


class Exit(NamedTuple):
    code: int  # Negative for a signal.
    cpu_seconds: float
    peak_megabytes: float  # 0 if it is not known.


class Process(Protocol):
    def cpu_seconds(self) -> float: ...

    def usage(self) -> Usage: ...

    def has_ended(self) -> bool:
        """Wait for that, for a TICK at most."""

    def end(self) -> Exit:
        """Kill it if it still runs."""


class Invocation(NamedTuple):
    arguments: Sequence[str]
    folder: Path
    environment: Mapping[str, str]
    has_children: bool  # Whether it may start processes, which are then measured with it.
    rules: Mapping[str, object]  # How to confine it, for a host that can.
    seconds: float  # Like the next, for a host that sets the limit itself.
    memory_mb: int


class Host(Protocol):
    """Each is made for one role: it either launches workers, or starts commands."""

    confines: bool
    counts: bool  # Whether its time is a count of instructions, and so the same on every run.

    def __hash__(self) -> int: ...

    @property
    def broken(self) -> bool: ...

    @property
    def user(self) -> int | None:
        """The user that commands run as, if that is not ours."""

    def slowness(self) -> float:
        """Say what this machine's speed multiplies time limits by."""

    def clock(self) -> float:
        """Give the time that bounds searches, in the seconds that limits are written in."""

    def connect(
        self, memory_mb: int, seconds: float, explain_exit: "Callable[[int], Stopped]"
    ) -> "Connection":
        """Start a worker."""

    def start(self, invocation: Invocation, streams: Sequence[IO[bytes]]) -> Process:
        """Start a command, with these as its standard input, output and error."""

    def close(self) -> None: ...
