"""Dropping steps from a failing script, until none can be dropped or the time is up."""

from collections.abc import Callable, Sequence
from typing import Any

from grader._feedback.deadline import Deadline
from grader._feedback.feedback import Answer
from grader._grading.cases import CaseRunner, Failure
from grader._model.suite import StoredCase
from grader._model.values.codec import decode, encode

from .judge import failing_step

_SECONDS = 5
_HANG_SECONDS = 0.03  # Ample for a short script, and what each try costs if it never ends.


def fewest_steps(
    runner: CaseRunner,
    failure: Failure,
    earlier: Sequence[StoredCase],
    seconds: float,
    answer: Answer,
) -> tuple[Failure, Sequence[StoredCase]]:
    """Shorten the failing script, and then each earlier one that it needs, in fresh sessions."""
    given, kind, earlier = runner.judge.given, failure.kind, list(earlier)
    hangs = failure.verdict.status == "timeout"
    seconds = min(seconds, _HANG_SECONDS) if hangs else seconds
    deadline = Deadline(_SECONDS)

    def steps_of(case: StoredCase) -> list[Any]:
        return list(decode(case.args, given)[0])

    def fails(before: list[StoredCase], case: StoredCase | None) -> bool:
        nonlocal failure, earlier
        found = runner.replay(before, case, seconds) if case else None
        if found and found.kind == kind:
            failure, earlier = found, before
        return failure is found

    def case_of(steps: list[Any]) -> StoredCase | None:
        return answer(encode([steps], given=given))

    def still_fails(steps: list[Any]) -> list[Any] | None:
        return own_steps() if fails(earlier, case_of(steps)) else None

    def own_steps() -> list[Any]:
        last = failing_step(failure.verdict, failure.seen)
        return steps_of(failure.case)[: None if last is None else last + 1]

    _drop(own_steps(), still_fails, deadline)
    for index in range(len(earlier)):

        def still_spoils(steps: list[Any], index: int = index) -> list[Any] | None:
            case = case_of(steps)
            before = [*earlier[:index], case or earlier[index], *earlier[index + 1 :]]
            return steps_of(case) if case and fails(before, failure.case) else None

        _drop(steps_of(earlier[index]), still_spoils, deadline)
    return failure, earlier


def _drop(
    steps: list[Any], shortened: Callable[[list[Any]], list[Any] | None], deadline: Deadline
) -> None:
    """Try without halves, then quarters, and so on down to single steps, while any try works."""
    size = max(1, len(steps) // 2)
    while True:
        start, before = 0, len(steps)
        while start < len(steps):
            if deadline.has_passed:
                return
            if (shorter := shortened(steps[:start] + steps[start + size :])) is None:
                start += size
            else:
                steps = shorter
        if size == 1 and len(steps) == before:
            return
        size = max(1, min(size, len(steps)) // 2)
