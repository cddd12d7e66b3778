"""Running one command to its end, within limits, on a given input."""

import ctypes
import math
import os
import select
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from time import monotonic
from typing import IO, NamedTuple

from grader import GraderFault
from grader.provisional import sandbox
from grader.provisional.kinds import Settings
from grader.provisional.sandbox import (
    CHUNK_BYTES,
    TICK,
    Connection,
    Host,
    Invocation,
    Meter,
    NativeHost,
    Process,
    Stopped,
)
from grader.provisional.support import temporary_folder
from grader.translation import tr

MB = 2**20
_KEPT_BYTES = 1 << 16  # Of standard error, at each end.
_LINE_CHARACTERS = 1_000  # Patterns are matched against its lines, which a student controls.
_MAX_ERROR_BYTES = 256 * MB
_CLOSE_ON_EXEC = 1
_INHERITED_UNCONFINED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "SDKROOT", "DEVELOPER_DIR")

ROLE = Path(__file__).with_name("inside") / "role.py"

shared_host = partial(sandbox.shared_host, role=ROLE)


def host_for(language: str, settings: Settings) -> Host:
    if language == "python" and sandbox.uses_wasm(settings):
        return sandbox.wasm_host(role=ROLE)
    return shared_host(settings.allowed_packages)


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
    environment: Mapping[str, str] = {}
    creates_files: bool = False  # In `folder`. It can still start no process.
    watch: Callable[[], None] = lambda: None  # Raises Stopped at a limit of the caller's own.


class Ended(NamedTuple):
    code: int  # Negative for a signal.
    output: bytes
    errors: str
    cpu_seconds: float
    idle_seconds: float


def run(host: Host, command: Command, given: bytes = b"", idle_seconds: float = 0) -> Ended:
    """Raise Stopped at a limit. `idle_seconds` is what the previous run of a series reported."""
    is_piped = host.confines and not host.counts  # Windows cannot wait on a pipe for a set time.
    with ExitStack() as ours, ExitStack() as theirs:
        new_file = _memory_file if is_piped else tempfile.TemporaryFile
        if host.counts:
            folder = ours.enter_context(temporary_folder())
            new_file = partial(_named_file, folder)
        source, output = theirs.enter_context(new_file()), ours.enter_context(new_file())
        source.write(given)
        source.seek(0)
        streams: Sequence[IO[bytes]]
        if is_piped:
            reading, writing = os.pipe()
            errors: IO[bytes] = ours.enter_context(os.fdopen(reading, "rb", 0))
            streams = source, output, theirs.enter_context(os.fdopen(writing, "wb", 0))
        else:
            streams = source, output, (errors := ours.enter_context(new_file()))
        process = host.start(_invocation(command, confined=is_piped), streams)
        theirs.close()
        meter = ours.enter_context(closing(Meter(process, command.memory_mb, command.seconds)))
        meter.waited = idle_seconds  # So that many short runs get one grace between them.
        try:
            complaints = _both_ends(
                _piped(errors, process, meter, command)
                if is_piped
                else _stored(errors, process, None if host.counts else meter, output, command)
            )
        except Stopped:
            _refuse_excess(output, command)  # Some languages go on after a write has failed.
            raise
        _refuse_excess(output, command)
        # It may have passed a limit and ended, between two looks.
        code, cpu_seconds, peak_megabytes = process.end()
        meter.check_memory(peak_megabytes)
        if cpu_seconds > command.seconds:
            raise Stopped("timeout", tr("ran out of time"))
        output.seek(0)
        printed = output.read()
    if sys.platform == "win32" and not host.counts:
        printed = printed.replace(b"\r\n", b"\n")
    return Ended(code, printed, complaints, cpu_seconds, max(0, meter.idle_seconds(cpu_seconds)))


def converse(host: Host, command: Command, explain_exit: Callable[[int], Stopped]) -> Connection:
    """Start a command that exchanges lines with us, on its standard input and output."""
    assert isinstance(host, NativeHost)
    return host.converse(_invocation(command, confined=host.confines), explain_exit)


def _named_file(folder: Path) -> IO[bytes]:
    return (folder / os.urandom(8).hex()).open("w+b")


def _memory_file() -> IO[bytes]:
    """A program can map such a file, and never waits for us."""
    # Some builds of Python, such as conda's, lack os.memfd_create.
    descriptor = ctypes.pythonapi.memfd_create(b"algograder", _CLOSE_ON_EXEC)
    if descriptor < 0:
        raise GraderFault("the system gave no memory for a program's input and output")
    return os.fdopen(descriptor, "r+b")


def _invocation(command: Command, *, confined: bool) -> Invocation:
    if confined:
        environment = {"LC_ALL": "C.UTF-8", "MALLOC_ARENA_MAX": "1"}
        inherited = ["LD_LIBRARY_PATH"]
        if command.writes:
            environment |= {"TMPDIR": str(command.writes), "HOME": str(command.writes)}
            inherited.append("PATH")
    else:
        scratch = str(command.writes or command.folder)
        environment = dict.fromkeys(("TMPDIR", "TMP", "HOME"), scratch)
        if sys.platform == "linux":  # Or Java would read its arguments as ASCII.
            environment["LC_ALL"] = "C.UTF-8"
        inherited = [*_INHERITED_UNCONFINED]
    environment |= {name: os.environ[name] for name in inherited if name in os.environ}
    environment |= command.environment
    role, writes = ("tool", command.writes) if command.writes else ("program", None)
    if command.creates_files:
        role, writes = "writer", command.folder
    rules = {
        "role": role,
        "is_python": command.arguments[0] == sys.executable,
        "checks_itself": command.checks_itself,
        "reads": [str(path) for path in (command.folder, *command.reads)],
        "writes": str(writes or ""),
        "limits": _limits(command),
    }
    return Invocation(
        command.arguments,
        command.folder,
        environment,
        bool(command.writes),
        rules,
        command.seconds,
        command.memory_mb,
    )


def _limits(command: Command) -> dict[str, int]:
    """We watch time and resident memory. These hold even while we are not looking."""
    limits = {
        "RLIMIT_CPU": math.ceil(command.seconds) + 2,
        "RLIMIT_FSIZE": int(command.output_mb * MB) + 1,
        "RLIMIT_NOFILE": 1024 if command.writes else 64,
        "RLIMIT_STACK": min(command.memory_mb, command.stack_mb) * MB,
    }
    if not command.checks_itself:  # Each thread reserves a whole stack.
        limits["RLIMIT_AS"] = (4096 + command.memory_mb) * MB + 16 * limits["RLIMIT_STACK"]
    return limits


def _piped(errors: IO[bytes], process: Process, meter: Meter, command: Command) -> Iterator[bytes]:
    """Yield what it writes on standard error, until it ends."""
    poll = select.poll()
    poll.register(errors, select.POLLIN)
    last_look = monotonic()
    while True:
        began = monotonic()
        if poll.poll(TICK * 1000):
            if chunk := errors.read(CHUNK_BYTES):
                yield chunk
            elif process.has_ended():  # Or it has only closed its standard error.
                return
        meter.count_wait(began)
        meter.watch()
        if began - last_look >= TICK / 2:  # Not for each line that it writes.
            command.watch()
            last_look = began


def _stored(
    errors: IO[bytes], process: Process, meter: Meter | None, output: IO[bytes], command: Command
) -> Iterator[bytes]:
    """Wait until it ends, and then yield what it wrote on standard error.

    One whose instructions are counted stops by itself, and has no `meter`.
    """
    began = monotonic()
    while not process.has_ended():
        if meter:
            meter.count_wait(began)
            meter.watch()
        _refuse_excess(output, command)  # No limit of the system's holds its files.
        if _size(errors) > _MAX_ERROR_BYTES:
            process.end()
        began = monotonic()
    errors.seek(0)
    while chunk := errors.read(CHUNK_BYTES):
        yield chunk


def _refuse_excess(output: IO[bytes], command: Command) -> None:
    if _size(output) > command.output_mb * MB:
        raise Stopped(
            "error", tr("printed more than {output_mb:g} MB", output_mb=command.output_mb)
        )
    command.watch()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _both_ends(chunks: Iterable[bytes]) -> str:
    """A compiler's first errors are at the start, and a crash is at the end."""
    kept = bytearray()
    for chunk in chunks:
        kept += chunk
        del kept[_KEPT_BYTES:-_KEPT_BYTES]
    lines = kept.decode(errors="replace").replace("\r\n", "\n").split("\n")  # As on Windows.
    return "\n".join(line[:_LINE_CHARACTERS] for line in lines)
