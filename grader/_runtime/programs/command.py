"""Running one command to its end, within limits, on a given input."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, Protocol

from grader._support.translation import tr

from .connection import MeteredConnection, Stopped
from .process import Process

MB = 2**20
_KEPT_BYTES = 1 << 16  # Of standard error, at each end.
_LINE_CHARACTERS = 1_000  # Patterns are matched against its lines, which a student controls.


class Command(NamedTuple):
    arguments: Sequence[str]
    folder: Path  # Where it starts. It may read and run what is there.
    reads: Sequence[Path]  # What else it may read and run, beyond the system's libraries.
    seconds: float
    memory_mb: int
    output_mb: float  # Of standard output, and of each file that it writes.
    writes: Path | None = None  # With a folder to write in, it may also start processes.
    stack_mb: int = 1024  # Or its memory, if that is less.
    checks_itself: bool = False  # A sanitiser needs its memory map, and any address space.


class Ended(NamedTuple):
    code: int  # Negative for a signal.
    output: bytes
    errors: str
    cpu_seconds: float
    idle_seconds: float


class Running(Process, Protocol):
    """`receive` gives its standard error. The totals are known once it has ended."""

    total_seconds: float
    peak_megabytes: float

    def output_bytes(self) -> int: ...

    def output(self) -> bytes: ...

    def close(self) -> None: ...


class CommandHost(Protocol):
    confines: bool

    def __hash__(self) -> int: ...

    @property
    def broken(self) -> bool: ...

    @property
    def user(self) -> int | None:
        """The user that commands run as, if that is not ours."""

    def start(self, command: Command, given: bytes) -> Running: ...

    def close(self) -> None: ...


def run(host: CommandHost, command: Command, given: bytes = b"", idle_seconds: float = 0) -> Ended:
    """Raise Stopped at a limit. `idle_seconds` is what the previous run of a series reported."""
    with closing(host.start(command, given)) as process:
        meter = MeteredConnection(process, command.memory_mb, lambda _: Stopped("error", "ended"))
        meter.allow(command.seconds)
        meter.count_idle(idle_seconds)
        try:
            errors = _both_ends(meter.drain())
        except Stopped:
            _refuse_flood(process, command)  # Some languages go on after a write has failed.
            raise
        _refuse_flood(process, command)
        # It may have passed a limit and ended, between two looks.
        if process.peak_megabytes > command.memory_mb:
            raise Stopped(
                "memory", tr("used more than {memory_mb} MB of memory", memory_mb=command.memory_mb)
            )
        if process.total_seconds > command.seconds:
            raise Stopped("timeout", tr("ran out of time"))
        idle = max(0, meter.idle_seconds(process.total_seconds))
        return Ended(process.end(), process.output(), errors, process.total_seconds, idle)


def _refuse_flood(process: Running, command: Command) -> None:
    if process.output_bytes() > command.output_mb * MB:
        raise Stopped(
            "error", tr("printed more than {output_mb:g} MB", output_mb=command.output_mb)
        )


def _both_ends(chunks: Iterable[bytes]) -> str:
    """A compiler's first errors are at the start, and a crash is at the end."""
    kept = bytearray()
    for chunk in chunks:
        kept += chunk
        del kept[_KEPT_BYTES:-_KEPT_BYTES]
    lines = kept.decode(errors="replace").replace("\r\n", "\n").split("\n")  # As on Windows.
    return "\n".join(line[:_LINE_CHARACTERS] for line in lines)
