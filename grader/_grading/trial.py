"""Trying one function of one program on stored cases."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .._suite import StoredCase, StoredCheck, StoredFunction
from .._worker.messages import Doubtful, Reply, Stopped
from .._worker.runner import Runner
from .._worker.worker import Order, Worker
from .judge import Judge, Verdict

# An answer may take this many characters, or eight times the largest case if that is more.
_LEAST_ROOM = 1_000_000
SHALLOW_FRAMES = 5_000  # Plenty for small cases, and quick to exhaust.


class Failure(NamedTuple):
    case: StoredCase
    verdict: Verdict
    reply: Reply | None  # None if the worker had to be stopped.
    position: int = 0  # In its batch.
    doubtful: bool = False


class Setback(NamedTuple):
    """A failure, and the circumstances in which it came."""

    check: StoredCheck
    failure: Failure
    history: Sequence[StoredCase]  # The calls that the same worker had answered before.
    seed: int
    seconds: float


@dataclass(frozen=True)
class Trial:
    runner: Runner
    judge: Judge

    @property
    def function(self) -> StoredFunction:
        return self.judge.function

    def order(self, cases: Sequence[StoredCase], frames: int | None = None) -> Order:
        function = self.function
        largest = max(len(case.args) + len(case.answer) for case in cases)
        room = max(_LEAST_ROOM, 8 * largest)
        return Order(
            function.name, room, function.in_place, function.keeps_arguments, frames=frames
        )

    def first_failure(
        self, worker: Worker, cases: Sequence[StoredCase], seconds: float, frames: int | None = None
    ) -> Failure | None:
        """Run cases until one fails. If that was not the last, the worker must be closed."""
        return next(self.failures(worker, cases, seconds, frames), None)

    def failures(
        self, worker: Worker, cases: Sequence[StoredCase], seconds: float, frames: int | None = None
    ) -> Iterator[Failure]:
        inputs, answers = [case.args for case in cases], [case.answer for case in cases]
        try:
            for reply in worker.call(self.order(cases, frames), inputs, seconds, answers):
                if verdict := self.judge.verdict(cases[worker.position], reply):
                    yield Failure(cases[worker.position], verdict, reply, worker.position)
        except Stopped as stopped:
            verdict, position = Verdict(stopped.status, str(stopped)), worker.position
            yield Failure(cases[position], verdict, None, position, isinstance(stopped, Doubtful))

    def replay(
        self, earlier: Sequence[StoredCase], case: StoredCase, seconds: float
    ) -> Failure | None:
        """In a fresh worker, make the `earlier` calls, then judge `case`."""
        with self.runner.fresh() as worker:
            if earlier and len(list(self._replies(worker, earlier, seconds))) < len(earlier):
                return None
            return self.first_failure(worker, [case], seconds)

    def survey(
        self, cases: Sequence[StoredCase], seconds: float, *, watch: bool = False
    ) -> Generator[Reply, None, None]:
        """In a fresh worker, yield a reply for each small case, right or not, while time lasts."""
        if cases:
            order = self.order(cases, SHALLOW_FRAMES)
            if watch:
                order = order._replace(watch_arguments=True, watch_globals=True)
            with self.runner.fresh() as worker:
                yield from self._replies(worker, cases, seconds, order)

    def _replies(
        self,
        worker: Worker,
        cases: Sequence[StoredCase],
        seconds: float,
        order: Order | None = None,
    ) -> Iterator[Reply]:
        try:
            yield from worker.call(order or self.order(cases), [c.args for c in cases], seconds)
        except Stopped:
            return
