"""Exchanging lines with a process while holding it to its limits, measured from outside."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic
from typing import Literal, NoReturn

from grader._support.translation import tr

from .process import TICK, Process

MAX_THREADS = 64
# After a few seconds, a process must use this share of a core, or it is taken to be asleep.
_LEAST_SHARE, _IDLE_GRACE = 1 / 25, 3.0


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


class MeteredConnection:
    def __init__(
        self, process: Process, memory_mb: int, explain_exit: Callable[[int], Stopped]
    ) -> None:
        self._process, self._memory_mb, self._explain_exit = process, memory_mb, explain_exit
        self._lines: deque[bytes] = deque()
        self._partial = bytearray()
        self._last_look = monotonic()
        self.alive = True
        self.longest_line = 0
        self.allow(0)

    def allow(self, seconds: float) -> None:
        """Start a new budget of CPU time."""
        self._start, self._budget, self._waited = self._process.cpu_seconds(), seconds, 0.0
        self._is_overdue = False

    def spent(self) -> float:
        return max(0.0, self._process.cpu_seconds() - self._start)

    def forgive(self, seconds: float) -> None:
        """Take what has been spent so far off the bill, up to `seconds`."""
        self._start += min(self.spent(), seconds)

    def set_budget(self, seconds: float) -> None:
        self._budget = seconds

    def write(self, content: bytes) -> None:
        rest = memoryview(content)
        while rest:
            began = monotonic()
            try:
                rest = rest[self._process.send(rest) :]
            except TimeoutError:
                self._count_wait(began)
                self._watch()
            except OSError:
                self._report_exit()

    def read(self) -> bytes:
        while not self._lines:
            # It may have answered while we were busy. Hear that first, to blame the right call.
            if self._is_overdue or self.spent() <= self._budget:
                self._watch()
            else:
                self._is_overdue = True
            began = monotonic()
            try:
                if not (chunk := self._process.receive()):
                    self._report_exit()
                self._split(chunk)
            except TimeoutError:
                self.check_budget()
            except OSError:
                self._report_exit()
            self._count_wait(began)
        return self._lines.popleft()

    def drain(self) -> Iterator[bytes]:
        """Yield whatever it writes, lines or not, until it ends by itself."""
        while True:
            began = monotonic()
            with suppress(TimeoutError):
                if not (chunk := self._process.receive()):
                    return
                yield chunk
            self._count_wait(began)
            self._watch()

    def idle_seconds(self, cpu_seconds: float) -> float:
        """Say how much longer we waited than that much computing explains."""
        return self._waited - cpu_seconds / _LEAST_SHARE

    def count_idle(self, seconds: float) -> None:
        """Take over what earlier processes slept, so that many short runs get one grace."""
        self._waited += seconds

    def check_budget(self) -> float:
        """Return the CPU time spent, or stop the process if that is too much."""
        if (spent := self.spent()) > self._budget:
            # A list that grows for ever may run out of time just before it runs out of memory.
            if (megabytes := self._process.usage().megabytes) > self._memory_mb / 2:
                self.stop(
                    "memory",
                    tr(
                        "filled {megabytes:,.0f} MB of memory, then ran out of time",
                        megabytes=megabytes,
                    ),
                )
            self.stop("timeout", tr("ran out of time"))
        return spent

    def stop(self, status: Literal["timeout", "memory", "error"], reason: str) -> NoReturn:
        self.close()
        raise Stopped(status, reason)

    def refuse(self) -> NoReturn:
        self.stop("error", tr("wrote to the grader's own channel"))

    def close(self) -> None:
        if self.alive:
            self.alive = False
            self._process.end()

    def _split(self, chunk: bytes) -> None:
        *whole, rest = chunk.split(b"\n")
        if whole:
            whole[0] = bytes(self._partial) + whole[0]
            self._lines.extend(whole)
            self._partial.clear()
        self._partial += rest
        if len(self._partial) > self.longest_line:
            self.refuse()

    def _count_wait(self, began: float) -> None:
        # Only time spent waiting counts: not our own work, nor a suspended laptop.
        self._waited += min(monotonic() - began, 2 * TICK)

    def _watch(self) -> None:
        if self.idle_seconds(self.check_budget()) > _IDLE_GRACE + self._budget:
            self.close()
            raise Idle("timeout", tr("was waiting or asleep, not computing"))
        if (now := monotonic()) - self._last_look >= TICK:
            self._last_look = now
            usage = self._process.usage()
            if usage.megabytes > self._memory_mb:
                self.stop(
                    "memory",
                    tr("used more than {memory_mb} MB of memory", memory_mb=self._memory_mb),
                )
            if usage.threads > MAX_THREADS:
                self.close()
                raise Stopped(
                    "error",
                    tr("started more than {max_threads} threads", max_threads=MAX_THREADS),
                    doubtful=True,
                )

    def _report_exit(self) -> NoReturn:
        self.alive = False
        raise self._explain_exit(self._process.end())
