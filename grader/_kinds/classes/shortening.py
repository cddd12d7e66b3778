"""Making a failing script short, within a counted amount of work."""

import json
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from random import Random
from typing import Any

from msgspec.structs import replace

from grader._feedback.deadline import Deadline
from grader._feedback.feedback import Answer
from grader._grading.cases import CaseRunner, Failure
from grader._model.script import starts_itself
from grader._model.suite import StoredCase
from grader._model.values.codec import decode, encode
from grader._model.values.objects import Given
from grader._runtime.protocol import Session

from .judge import failing_step

Steps = list[Any]

# Work is counted in steps, so that one failure gives one script on any machine.
_WORK, _WORK_PER_STEP = 32_000, 4  # The latter lets a script of any length be halved.
_TRY, _SESSION, _STOP = 15, 200, 2_400  # What these cost, besides the steps that are run.
_WATCHED = 5  # What a step costs if an invariant is looked at after it.
_FEW, _MISSES = 10, 80  # Above so many steps, random ones are dropped until so many tries fail.
_SECONDS = 5  # Only for steps that are themselves slow.

# When a try is taken to hang, by the failure that is sought. Any script may, once it loses a step.
_TRY_SECONDS, _OTHER_SECONDS, _STEP_SECONDS = {"timeout": 0.015, "memory": _SECONDS}, 0.25, 0.0002
_CONFIRMING = 8  # Times as long, for the script that is shown.


def up_to_failure(failure: Failure, given: Given) -> Failure:
    """Leave out what comes after the failing step."""
    case, verdict, seen = failure
    last = failing_step(verdict, seen)
    if last is None or (shorter := _start_of(case, last + 1, given)) is case:
        return failure
    with suppress(ValueError, RecursionError):  # Nothing vouches for a student's text.
        seen = replace(seen, answer=seen.answer and _first_results(seen.answer, last + 1))
    return Failure(shorter, verdict, replace(seen, states=[s for s in seen.states if s[0] <= last]))


def fewest_steps(
    runner: CaseRunner,
    failure: Failure,
    earlier: Sequence[StoredCase],
    seconds: float,
    answer: Answer | None,
) -> tuple[Failure, Sequence[StoredCase]]:
    """Shorten the failing script, and each earlier one that it needs. A kit has no `answer`."""
    stored = () if answer else _stored_beside(runner, failure.case)
    failure = up_to_failure(failure, runner.judge.given)
    deadline = Deadline(_SECONDS, runner.runtime)
    # One session for all tries is far cheaper, but misleads if the objects share state.
    for shares_session in (False,) if earlier else (True, False):
        search = _Search(runner, failure, earlier, seconds, deadline, shares_session)
        with closing(search):
            search.shorten(answer, stored)
        if found := search.confirmed():
            return found, search.earlier
        if failure.seen.stopped:  # It was merely slow.
            break
    return failure, earlier


def _stored_beside(runner: CaseRunner, case: StoredCase) -> Sequence[StoredCase]:
    """List the public scripts of the check that it came from."""
    checks = (c for c in runner.function.checks if c.kind == "correctness" and not c.hidden)
    return next((c.public for c in checks if case in c.public or case in c.fresh), ())


class _OutOfWork(Exception):
    """Ends a search, whose best so far stands."""


class _Search:
    def __init__(
        self,
        runner: CaseRunner,
        failure: Failure,
        earlier: Sequence[StoredCase],
        seconds: float,
        deadline: Deadline,
        shares_session: bool,
    ) -> None:
        self.failure, self.earlier = failure, list(earlier)
        self._runner, self._given, self._first = runner, runner.judge.given, failure
        self._seconds, self._deadline, self._shares_session = seconds, deadline, shares_session
        self._session: Session | None = None
        self._decoded: dict[str, Steps] = {}
        self._tried: set[tuple[str, ...]] = set()
        self._per_step = _WATCHED if getattr(runner.function, "invariant", "") else 1
        self._work = _WORK + _WORK_PER_STEP * self._per_step * self._length(failure.case)

    def shorten(self, answer: Answer | None, stored: Sequence[StoredCase]) -> None:
        with suppress(_OutOfWork):
            if self.failure.seen.stopped and not self._finds_last_step():
                return
            if answer:
                self._drop_steps(answer)
            elif not self.failure.seen.stopped:
                self._try_starts_of(stored)

    def confirmed(self) -> Failure | None:
        """Run what was found once more, in a fresh session."""
        if self.failure.case == self._first.case:
            return self.failure if self.earlier else self._first
        case = self.failure.case
        found = self._runner.replay(self.earlier, case, self._limit(case, _CONFIRMING))
        is_alike = found and found.kind == self._first.kind
        return up_to_failure(found, self._given) if found and is_alike else None

    def close(self) -> None:
        if self._session:
            self._session.close()
            self._session = None

    def _finds_last_step(self) -> bool:
        """A stopped process names no step. Start short, as tries that end are cheap."""
        case = self.failure.case
        length, good, bad = self._length(case), 0, 1
        while not self._fails(_start_of(case, bad, self._given)):
            if bad >= length:
                return False
            good, bad = bad, min(2 * bad, length)
        while bad - good > 1:
            middle = (good + bad) // 2
            fails = self._fails(_start_of(case, middle, self._given))
            good, bad = (good, middle) if fails else (middle, bad)
        return True

    def _try_starts_of(self, stored: Sequence[StoredCase]) -> None:
        """Only the model knows what a step gives once another is gone, but any start is valid."""
        for case in stored:
            if (length := self._length(self.failure.case)) > 1:
                self._spend(_TRY)
                self._fails(_start_of(case, length - 1, self._given))

    def _drop_steps(self, answer: Answer) -> None:
        def case_of(steps: Steps) -> StoredCase | None:
            self._spend(_TRY)
            return answer(encode([steps], given=self._given))

        is_stopped = self.failure.seen.stopped

        def still_fails(steps: Steps) -> Steps | None:
            # Damage that a step such as "pop" shows may now take more of those to show.
            case = case_of(steps + steps[-1:] * (0 if is_stopped else len(steps) // 3))
            return self._steps(self.failure.case) if case and self._fails(case) else None

        _drop(self._steps(self.failure.case), still_fails, keep_last=True)
        for index in range(len(self.earlier)):

            def still_spoils(steps: Steps, index: int = index) -> Steps | None:
                if not (case := case_of(steps)):
                    return None
                before = [*self.earlier[:index], case, *self.earlier[index + 1 :]]
                return self._steps(case) if self._fails(self.failure.case, before) else None

            _drop(self._steps(self.earlier[index]), still_spoils, keep_last=False)

    def _fails(self, case: StoredCase, earlier: list[StoredCase] | None = None) -> bool:
        """Take it as the best so far, if it fails in the same way."""
        earlier = self.earlier if earlier is None else earlier
        if (key := tuple(each.args for each in (*earlier, case))) in self._tried:
            return False
        self._tried.add(key)
        self._spend(self._per_step * sum(self._length(each) for each in (*earlier, case)))
        if self._shares_session:
            if not (self._session and self._session.alive):
                self.close()
                self._spend(_SESSION)
                self._session = self._runner.runtime.start()
            found = self._runner.first_failure(self._session, [case], self._limit(case), "search")
        else:
            self._spend(_SESSION)
            found = self._runner.replay(earlier, case, self._limit(case))
        if found and found.seen.stopped:
            self._work -= _STOP
        if not found or found.kind != self._first.kind:
            return False
        found = up_to_failure(found, self._given)
        if case != self.failure.case and self._length(found.case) >= self._length(
            self.failure.case
        ):
            return False
        self.failure, self.earlier = found, earlier
        return True

    def _limit(self, case: StoredCase, times: float = 1) -> float:
        least = _TRY_SECONDS.get(self._first.verdict.status, _OTHER_SECONDS)
        return min(self._seconds, times * (least + _STEP_SECONDS * self._length(case)))

    def _spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0 or self._deadline.has_passed:
            raise _OutOfWork

    def _length(self, case: StoredCase) -> int:
        return len(self._steps(case))

    def _steps(self, case: StoredCase) -> Steps:
        if case.args not in self._decoded:
            self._decoded[case.args] = decode(case.args, self._given)[0]
        return self._decoded[case.args]


def _drop(steps: Steps, shortened: Callable[[Steps], Steps | None], *, keep_last: bool) -> None:
    """Try without whole kinds of step, then halves, quarters and so on, while any try works."""
    first, kept = int(starts_itself(steps)), int(keep_last)

    def without(is_dropped: Callable[[int], bool]) -> bool:
        nonlocal steps
        free = range(first, len(steps) - kept)
        rest = [step for n, step in enumerate(steps) if not (n in free and is_dropped(n))]
        shorter = shortened(rest) if len(rest) < len(steps) else None
        steps = steps if shorter is None else shorter
        return shorter is not None

    without(lambda _: True)
    for method in dict.fromkeys(step[0] for step in steps):
        without(lambda n: steps[n][0] == method)  # noqa: B023 - called at once
    size = max(1, len(steps) // 2)
    while True:
        start, before = first, len(steps)
        while start < len(steps):
            if not without(range(start, start + size).__contains__):
                start += size
        if size == 1 and len(steps) == before:
            break
        size = max(1, min(size, len(steps)) // 2)
    # Some steps can go only together, as a push and the pop that undoes it.
    dice, misses = Random(0), 0
    while len(steps) > _FEW and misses < _MISSES:
        dropped = dice.sample(range(len(steps)), dice.randint(2, len(steps) // 3))
        misses = 0 if without(dropped.__contains__) else misses + 1


def _start_of(case: StoredCase, length: int, given: Given) -> StoredCase:
    """A start of a script has the start of its results, so this needs no model."""
    (steps,) = decode(case.args, given)
    if length >= len(steps):
        return case
    args, answer = encode([steps[:length]], given=given), _first_results(case.answer, length)
    return replace(case, args=args, answer=answer, choices=b"")


def _first_results(results: str, count: int) -> str:
    """Cut the text itself, as each result was encoded alone."""
    if not results:
        return results
    end, decoder = 0, json.JSONDecoder()
    for _ in range(count):
        _, end = decoder.raw_decode(results, end + 1)
    return f"{results[:end]}]"
