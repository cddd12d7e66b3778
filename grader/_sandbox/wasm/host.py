"""The grader's side: instances in place of processes, and counts in place of CPU time."""

import atexit
import json
import os
import signal
import subprocess
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from grader._support.errors import GraderFault
from grader._support.translation import tr

from ..connection import Connection, Idle, Stopped
from ..host import Exit, Invocation, Usage
from . import frames
from .frames import RATE, Frame, read_frame, write_frame
from .image import python_running

_FOLDER = "/work"  # Every path in an instance is fixed, as even its length would change a count.
# What starting an instance, and passing a line, add to the clock that bounds feedback.
_START_COUNT, _LINE_COUNT = RATE // 200, RATE // 50_000
_STARTING_COUNT = RATE

_Server = subprocess.Popen[bytes]
# By our process, which may be a fork. Each says whether its last instance is known to have ended.
_spare: dict[tuple[int, Path], list[tuple[_Server, bool]]] = {}


class WasmHost:
    confines = counts = True
    broken = False
    user = None
    counted = 0  # By every host of this process.

    def __init__(self, image: Path, role: str, files: Path | None, options: Mapping[str, object]):
        """`role` and the `options` name modules in the image."""
        self._image, self._files, self._guest = image, files, {"role": role, **options}

    def slowness(self) -> float:
        return 1

    def clock(self) -> float:
        return WasmHost.counted / RATE

    def connect(
        self, memory_mb: int, seconds: float, explain_exit: Callable[[int], Stopped]
    ) -> Connection:
        folders = {_FOLDER: (str(self._files), False)} if self._files else {}
        guest = {**self._guest, "arguments": [], "folder": next(iter(folders), "")}
        job = {"guest": guest, "folders": folders, "memory_mb": memory_mb}
        instance = _Instance(self._image, job, _STARTING_COUNT)
        return _CountedConnection(instance, memory_mb, seconds, explain_exit)

    def start(self, invocation: Invocation, streams: Sequence[IO[bytes]]) -> "_Instance":
        """The streams must be files that have names."""
        rules: Any = invocation.rules
        folder, writes = str(invocation.folder), rules["writes"]
        others = dict.fromkeys(p for p in (*rules["reads"], writes) if p and p != folder)
        places = {folder: _FOLDER} | {path: f"/other{n}" for n, path in enumerate(others)}
        guest = {
            "arguments": [_inside(each, places) for each in invocation.arguments[1:]],
            "folder": _FOLDER,
            "input_bytes": os.fstat(streams[0].fileno()).st_size,
        }
        job = {
            "guest": {**self._guest, **guest},
            "folders": {inside: (path, path == writes) for path, inside in places.items()},
            "memory_mb": invocation.memory_mb,
            "streams": [stream.name for stream in streams],
        }
        return _Instance(self._image, job, int(invocation.seconds * RATE))

    def close(self) -> None:
        _close_spare()


def _inside(argument: str, places: Mapping[str, str]) -> str:
    for path, inside in places.items():
        if argument.startswith(path):
            return inside + argument.removeprefix(path).replace(os.sep, "/")
    return argument


class _Instance:
    """A `Process`, whose time is the count in the last frame that has been read from it."""

    def __init__(self, image: Path, job: Mapping[str, object], ceiling: int) -> None:
        self._image, self._server = image, _spare_server(image) or _new_server(image)
        self.count, self.ending = 0, b""
        WasmHost.counted += _START_COUNT
        self.write(frames.START, ceiling, json.dumps(job).encode())

    def write(self, kind: bytes, ceiling: int = 0, content: bytes = b"") -> None:
        assert self._server.stdin
        with suppress(OSError):  # The next read says that it has gone.
            write_frame(self._server.stdin, kind, ceiling, content)

    def read(self) -> Frame:
        assert self._server.stdout
        if not (frame := read_frame(self._server.stdout)) or frame.kind == frames.UNLOADED:
            self.ending = frames.TRAPPED
            _stop(self._server)
            if frame:
                why = " ".join(frame.content.decode().split())
                raise GraderFault(f"WebAssembly's image did not load ({why}); run this again")
            raise GraderFault(f"WebAssembly stopped, with the code {self._server.returncode}")
        if frame.kind in (frames.LINE, frames.END):
            WasmHost.counted += max(0, frame.number - self.count) + _LINE_COUNT
            self.count = max(self.count, frame.number)
        if frame.kind == frames.END:
            self.ending = frame.content
            if self.ending == frames.STUCK:
                _stop(self._server)
            else:
                _keep(self._image, self._server, has_ended=True)
        return frame

    def stopped(self) -> Stopped | None:
        """Say why it has ended, unless it has an exit code."""
        if self.ending == frames.SPENT:
            return Stopped("timeout", tr("ran out of time"))
        if self.ending in (frames.ASLEEP, frames.STUCK):
            is_stuck = self.ending == frames.STUCK
            return Idle("timeout", tr("was waiting or asleep, not computing"), doubtful=is_stuck)
        if self.ending == frames.TRAPPED:
            return Stopped("error", tr("crashed Python in WebAssembly"), doubtful=True)
        return None

    def cpu_seconds(self) -> float:
        return self.count / RATE

    def usage(self) -> Usage:
        return Usage(0, 1)  # Its memory cannot grow past the limit.

    def has_ended(self) -> bool:
        if not self.ending and self.read().kind in (frames.WAITING, frames.PAUSED):
            self.end()  # A program has no channel to wait on.
        if stopped := self.stopped():
            raise stopped
        return bool(self.ending)

    def end(self) -> Exit:
        if not self.ending:
            self.ending = frames.ASLEEP
            self.write(frames.CLOSE)
            _keep(self._image, self._server, has_ended=False)
        code = int(self.ending) if self.ending.isdigit() else -signal.SIGSEGV
        return Exit(code, self.cpu_seconds(), 0)


class _CountedConnection(Connection):
    """The server stops an instance at the very count at which its budget ends."""

    def __init__(
        self,
        instance: _Instance,
        memory_mb: int,
        seconds: float,
        explain_exit: Callable[[int], Stopped],
    ) -> None:
        super().__init__(instance, memory_mb, seconds)
        self._instance, self._explain_exit = instance, explain_exit
        self._unread, self._since = 0, 0  # Writes that it has yet to take; the budget's start.

    def allow(self, seconds: float) -> None:
        """Whole numbers keep what is spent the same, whatever was spent before."""
        assert isinstance(self._process, _Instance)
        self._since, self.budget = self._process.count, seconds

    def spent(self) -> float:
        return (self._instance.count - self._since) / RATE

    def forgive(self, seconds: float) -> None:
        self._since = min(self._instance.count, self._since + int(seconds * RATE))

    def write(self, content: bytes) -> None:
        self._unread += 1
        self._instance.write(frames.INPUT, self._since + int(self.budget * RATE), content)

    def read(self) -> bytes:
        while (frame := self._instance.read()).kind != frames.LINE:
            if frame.kind == frames.END:
                self.stop(self._instance.stopped() or self._explain_exit(self._instance.end().code))
            if frame.kind == frames.PAUSED:
                self.write(b"")
            if not self._unread:
                self.stop(Idle("timeout", tr("was waiting or asleep, not computing")))
            self._unread -= 1
        self.check_budget()
        if len(frame.content) > self.longest_line or b"\n" in frame.content:
            self.refuse()
        return frame.content


def _new_server(image: Path) -> _Server:
    command = [*python_running("server"), str(image)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def _keep(image: Path, server: _Server, *, has_ended: bool) -> None:
    _spare.setdefault((os.getpid(), image), []).append((server, has_ended))


def _spare_server(image: Path) -> _Server | None:
    """One whose last instance was still busy has left by now, or is about to."""
    spare = _spare.get((os.getpid(), image), [])
    while spare:
        server, has_ended = spare.pop()
        assert server.stdout
        while not has_ended and (frame := read_frame(server.stdout)):
            has_ended = frame.kind == frames.END
        if has_ended and server.poll() is None:
            return server
        _stop(server)
    return None


def _stop(server: _Server) -> None:
    server.kill()
    with suppress(OSError), server:  # Which closes its pipes, and waits.
        pass


@atexit.register
def _close_spare() -> None:
    for (process, _), spare in _spare.items():
        while spare and process == os.getpid():
            _stop(spare.pop()[0])
