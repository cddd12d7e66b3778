"""Finding the few earlier calls that make a later one fail."""

from bisect import bisect_left
from collections.abc import Sequence

from grader._grading.cases import CaseRunner
from grader._model.suite import StoredCase

from .deadline import Deadline

_MAX_CULPRITS = 4
_SEARCH_SECONDS = 5


def culprits(
    runner: CaseRunner, history: Sequence[StoredCase], case: StoredCase, seconds: float
) -> list[StoredCase] | None:
    """Cut `history` down to calls after which `case` still fails. None if it no longer does."""
    deadline = Deadline(_SEARCH_SECONDS)
    needed: list[StoredCase] = []

    def fails_after(calls: Sequence[StoredCase]) -> bool:
        return runner.replay([*calls, *needed], case, seconds) is not None

    def prefix_suffices(length: int) -> bool:
        # Out of time, the whole history stands: it is longer, but still reproduces.
        return not deadline.has_passed and fails_after(history[:length])

    if not fails_after(history):
        return None
    while history and len(needed) < _MAX_CULPRITS and not deadline.has_passed:
        length = bisect_left(range(len(history)), True, key=prefix_suffices)
        if length:
            needed.insert(0, history[length - 1])
        history = history[: max(0, length - 1)]
    return [*history, *needed]
