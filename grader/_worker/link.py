"""Exchanging lines with a worker while holding it to its limits, measured from outside."""

import signal
from collections import deque
from time import monotonic
from typing import Literal, NoReturn

from .inside.channel import BROKE_DOWN
from .messages import Doubtful, Stopped
from .process import TICK, Process

MAX_THREADS = 64
# A worker that gets less than this share of a core is asleep, however busy the machine is.
_LEAST_SHARE, _IDLE_GRACE = 1 / 25, 3.0


class Link:
    def __init__(self, process: Process, memory_mb: int) -> None:
        self._process, self._memory_mb = process, memory_mb
        self._lines: deque[bytes] = deque()
        self._partial = bytearray()
        self._last_look = monotonic()
        self.alive = True
        self.longest_line = 0
        self.allow(0)

    def allow(self, seconds: float) -> None:
        """Start a new budget of CPU time."""
        self._start, self._budget, self._waited = self._process.cpu_seconds(), seconds, 0.0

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
            self._watch()  # Only once all replies are taken, so that the right call is blamed.
            began = monotonic()
            try:
                if not (chunk := self._process.receive()):
                    self._report_exit()
                self._split(chunk)
            except TimeoutError:
                pass
            except OSError:
                self._report_exit()
            self._count_wait(began)
        return self._lines.popleft()

    def check_budget(self) -> float:
        """Return the CPU time spent, or stop the worker if that is too much."""
        if (spent := self.spent()) > self._budget:
            # A list that grows for ever may run out of time just before it runs out of memory.
            if (megabytes := self._process.usage().megabytes) > self._memory_mb / 2:
                self.stop("memory", f"filled {megabytes:,.0f} MB of memory, then ran out of time")
            self.stop("timeout", "ran out of time")
        return spent

    def stop(self, status: Literal["timeout", "memory", "error"], reason: str) -> NoReturn:
        self.close()
        raise Stopped(status, reason)

    def refuse(self) -> NoReturn:
        self.stop("error", "wrote to the grader's own channel")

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
        if self._waited > _IDLE_GRACE + self._budget + self.check_budget() / _LEAST_SHARE:
            self.stop("timeout", "was waiting or asleep, not computing")
        if (now := monotonic()) - self._last_look >= TICK:
            self._last_look = now
            usage = self._process.usage()
            if usage.megabytes > self._memory_mb:
                self.stop("memory", f"used more than {self._memory_mb} MB of memory")
            if usage.threads > MAX_THREADS:
                self.close()
                raise Doubtful("error", f"started more than {MAX_THREADS} threads")

    def _report_exit(self) -> NoReturn:
        self.alive = False
        code = self._process.end()
        if code == -signal.SIGSEGV:
            raise Stopped("error", "crashed Python, as endless recursion through a built-in can")
        if code < 0:
            raise Doubtful("error", f"was ended by signal {-code}")
        if code == BROKE_DOWN:
            raise Doubtful("error", "was running when the grader's own code in the worker failed")
        raise Stopped("error", f"ended the program, with exit code {code}")
