"""Dropping steps from a failing script, until no step can be dropped."""

from collections.abc import Callable, Sequence
from typing import Any

from grader._grading.cases import CaseRunner, Failure
from grader._grading.script_judge import failing_step
from grader._model.suite import StoredCase
from grader._model.values.codec import decode, encode

Answer = Callable[[str], StoredCase | None]  # Asks the model about other arguments.
_MAX_STEPS = 1_500_000  # Run in all tries together. A try counts as at least a thousand.
_HANG_SECONDS = 0.03  # Ample for a short script, and what each try costs if it never ends.
_MAX_HANGS = 40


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
    left = _MAX_HANGS * 1_000 if hangs else _MAX_STEPS

    def steps_of(case: StoredCase) -> list[Any]:
        return list(decode(case.args, given)[0])

    def fails(before: list[StoredCase], case: StoredCase | None, length: int) -> bool:
        nonlocal failure, earlier, left
        if left <= 0 or not case:
            return False
        found = runner.replay(before, case, seconds)
        left -= max(length, 1_000) * (not hangs or bool(found))
        if found and found.kind == kind:
            failure, earlier = found, before
        return failure is found

    def case_of(steps: list[Any]) -> StoredCase | None:
        return answer(encode([steps], given=given))

    def still_fails(steps: list[Any]) -> list[Any] | None:
        return own_steps() if fails(earlier, case_of(steps), len(steps)) else None

    def own_steps() -> list[Any]:
        last = failing_step(failure.verdict, failure.seen)
        return steps_of(failure.case)[: None if last is None else last + 1]

    _drop(own_steps(), still_fails)
    for index in range(len(earlier)):

        def still_spoils(steps: list[Any], index: int = index) -> list[Any] | None:
            case = case_of(steps)
            before = [*earlier[:index], case or earlier[index], *earlier[index + 1 :]]
            return steps_of(case) if case and fails(before, failure.case, len(steps)) else None

        _drop(steps_of(earlier[index]), still_spoils)
    return failure, earlier


def _drop(steps: list[Any], shortened: Callable[[list[Any]], list[Any] | None]) -> None:
    """Try without halves, then quarters, and so on down to single steps, while any try works."""
    size = max(1, len(steps) // 2)
    while True:
        start, before = 0, len(steps)
        while start < len(steps):
            if (shorter := shortened(steps[:start] + steps[start + size :])) is None:
                start += size
            else:
                steps = shorter
        if size == 1 and len(steps) == before:
            return
        size = max(1, min(size, len(steps)) // 2)
