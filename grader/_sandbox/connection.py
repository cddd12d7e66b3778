"""Holding a process to its limits, measured from outside, and exchanging lines with it."""

from collections import deque
from collections.abc import Callable
from socket import socket
from time import monotonic
from typing import Literal, NoReturn

from grader._support.machine import slowness
from grader._support.translation import tr

from .host import CHUNK_BYTES, TICK, Invocation, Process
from .inside.channel import BROKE_DOWN

MAX_THREADS = 64
# After a few seconds, a process must use this share of a core, or it is taken to be asleep.
_LEAST_SHARE, _IDLE_GRACE = 1 / 25, 3.0
# Decoding inputs is not charged, but only up to this, as it happens where student code has run.
_DECODING_SECONDS_PER_BYTE = 2e-7


class Stopped(Exception):
    """The process has been ended. The message completes "it ..."."""

    def __init__(
        self, status: Literal["timeout", "memory", "error"], reason: str, *, doubtful: bool = False
    ) -> None:
        super().__init__(reason)
        self.status = status
        self.doubtful = doubtful  # The cause may be ours, or the machine's.


class Idle(Stopped):
    """It used time, but not the processor."""


def exit_of_worker(code: int) -> Stopped:
    """Explain an exit code that has no meaning of its own in the worker's language."""
    if code < 0:
        return Stopped("error", tr("was ended by signal {code}", code=-code), doubtful=True)
    if code == BROKE_DOWN:
        reason = tr("was running when the grader's own code in the worker failed")
        return Stopped("error", reason, doubtful=True)
    return Stopped("error", tr("ended the program, with exit code {code}", code=code))


class Meter:
    def __init__(self, process: Process, memory_mb: int, seconds: float) -> None:
        self._process, self._memory_mb = process, memory_mb
        self._last_look = monotonic()
        self.alive = True
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        """Start a new budget of CPU time."""
        self._start, self.budget, self.waited = self._process.cpu_seconds(), seconds, 0.0

    def spent(self) -> float:
        return max(0.0, self._process.cpu_seconds() - self._start)

    def forgive(self, seconds: float) -> None:
        """Take what has been spent so far off the bill, up to `seconds`."""
        self._start += min(self.spent(), seconds)

    def count_wait(self, began: float) -> None:
        # Only time spent waiting counts: not our own work, nor a suspended laptop.
        self.waited += min(monotonic() - began, 2 * TICK)

    def idle_seconds(self, cpu_seconds: float) -> float:
        """Say how much longer we waited than that much computing explains."""
        return self.waited - cpu_seconds / _LEAST_SHARE

    def check_budget(self) -> float:
        """Return the CPU time spent, or stop the process if that is too much."""
        if (spent := self.spent()) > self.budget:
            # A list that grows for ever may run out of time just before it runs out of memory.
            if (megabytes := self._process.usage().megabytes) > self._memory_mb / 2:
                reason = tr(
                    "filled {megabytes:,.0f} MB of memory, then ran out of time",
                    megabytes=megabytes,
                )
                self.stop(Stopped("memory", reason))
            self.stop(Stopped("timeout", tr("ran out of time")))
        return spent

    def check_memory(self, megabytes: float) -> None:
        if megabytes > self._memory_mb:
            reason = tr("used more than {memory_mb} MB of memory", memory_mb=self._memory_mb)
            self.stop(Stopped("memory", reason))

    def watch(self) -> None:
        """Stop the process if it has passed any limit."""
        if self.idle_seconds(self.check_budget()) > _IDLE_GRACE + self.budget:
            self.stop(Idle("timeout", tr("was waiting or asleep, not computing")))
        if (now := monotonic()) - self._last_look >= TICK:
            self._last_look = now
            usage = self._process.usage()
            self.check_memory(usage.megabytes)
            if usage.threads > MAX_THREADS:
                reason = tr("started more than {max_threads} threads", max_threads=MAX_THREADS)
                self.stop(Stopped("error", reason, doubtful=True))

    def stop(self, why: Stopped) -> NoReturn:
        self.close()
        raise why

    def close(self) -> None:
        if self.alive:
            self.alive = False
            self._process.end()


class Connection(Meter):
    """A worker's lines. Any use may raise Stopped."""

    longest_line = 0

    def write(self, content: bytes) -> None:
        raise NotImplementedError

    def read(self) -> bytes:
        raise NotImplementedError

    def send_batch(self, request: bytes, ready: bytes, seconds: float, slowness: float) -> None:
        """Send cases, and start their `seconds` once the worker has said that it is `ready`."""
        decoding = len(request) * _DECODING_SECONDS_PER_BYTE * slowness
        self.allow(seconds + decoding)
        self.write(request)
        if not self.read().startswith(ready):
            self.refuse()
        self.forgive(decoding)
        self.budget = seconds

    def refuse(self) -> NoReturn:
        self.stop(Stopped("error", tr("wrote to the grader's own channel")))


class NativeHost:
    """What the hosts of real processes share."""

    counts = False

    def launch(self, memory_mb: int) -> tuple[Process, socket]:
        """Start a worker, and return it with our end of its channel."""
        raise NotImplementedError

    def connect(
        self, memory_mb: int, seconds: float, explain_exit: Callable[[int], Stopped]
    ) -> Connection:
        return _SocketConnection(*self.launch(memory_mb), memory_mb, seconds, explain_exit)

    def start_with_channel(self, invocation: Invocation) -> tuple[Process, socket]:
        """Start a command whose standard input and output are a channel. Its errors are lost."""
        raise NotImplementedError

    def converse(
        self, invocation: Invocation, explain_exit: Callable[[int], Stopped]
    ) -> Connection:
        """Start a command that serves as a worker."""
        limits = invocation.memory_mb, invocation.seconds
        return _SocketConnection(*self.start_with_channel(invocation), *limits, explain_exit)

    def slowness(self) -> float:
        return slowness()

    def clock(self) -> float:
        return monotonic() / slowness()


class _SocketConnection(Connection):
    def __init__(
        self,
        process: Process,
        channel: socket,
        memory_mb: int,
        seconds: float,
        explain_exit: Callable[[int], Stopped],
    ) -> None:
        super().__init__(process, memory_mb, seconds)
        channel.settimeout(TICK)
        self._channel, self._explain_exit = channel, explain_exit
        self._lines: deque[bytes] = deque()
        self._partial = bytearray()
        self._was_late = False

    def write(self, content: bytes) -> None:
        rest = memoryview(content)
        while rest:
            began = monotonic()
            try:
                rest = rest[self._channel.send(rest) :]
            except TimeoutError:
                self.count_wait(began)
                self.watch()
            except OSError:
                self._report_exit()

    def read(self) -> bytes:
        while not self._lines:
            # It may have answered while we were busy. Hear that first, to blame the right call.
            is_late = self.spent() > self.budget
            if self._was_late or not is_late:
                self.watch()
            self._was_late = is_late
            began = monotonic()
            try:
                if not (chunk := self._channel.recv(CHUNK_BYTES)):
                    self._report_exit()
                self._split(chunk)
            except TimeoutError:
                self.check_budget()
            except OSError:
                self._report_exit()
            self.count_wait(began)
        return self._lines.popleft()

    def close(self) -> None:
        with self._channel:
            super().close()

    def _split(self, chunk: bytes) -> None:
        *whole, rest = chunk.split(b"\n")
        if whole:
            whole[0] = bytes(self._partial) + whole[0]
            self._lines.extend(whole)
            self._partial.clear()
        self._partial += rest
        if len(self._partial) > self.longest_line:
            self.refuse()

    def _report_exit(self) -> NoReturn:
        self.close()
        raise self._explain_exit(self._process.end().code)
