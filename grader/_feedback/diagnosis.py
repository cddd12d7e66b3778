"""Naming the misconception behind a wrong function: a known mistake, or a common habit."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from grader._grading.cases import CaseRunner, Failure
from grader._grading.judge import Judge
from grader._model.result import Diagnosis
from grader._model.suite import StoredCase
from grader._model.values.codec import encode
from grader._runtime.protocol import Observation

from .fingerprints import PROBE_SECONDS, mark, recognise

K = TypeVar("K")
Answered = Sequence[tuple[StoredCase, Observation]]

KEPT_STATE = Diagnosis(
    "kept_state",
    "State is kept between calls. Look for a global that is never reset, a cache, or a default "
    "argument such as memo={} or result=[], which Python creates once and reuses.",
)
SHARED_STATE = Diagnosis(
    KEPT_STATE.id,
    "Your objects share something. Look for a list or a dict that is made once, in the body of the "
    "class, as a global or as a default argument, and make it in `__init__` instead.",
)
_PRINTS = Diagnosis(
    "prints_the_answer",
    "Your function prints instead of returning. Only what it returns reaches its caller.",
)
_FROM_ONE = Diagnosis(
    "counts_from_one", "Your answer counts from 1. Here, positions and labels count from 0."
)
ENGINE_RULES = (KEPT_STATE.id, _PRINTS.id, _FROM_ONE.id, "solves_in_place", "answer_in_a_global")


def diagnose(runner: CaseRunner, failure: Failure) -> Diagnosis | None:
    judge, probes = runner.judge, runner.function.probes
    silent = _says_nothing(judge, failure.seen)
    observations = runner.observe(probes, PROBE_SECONDS, "watch" if silent else "probe")
    answered = [(probes[seen.position], seen) for seen in observations]
    if silent and (habit := _answer_went_elsewhere(judge, answered)):
        return habit
    marks = [mark(judge, case, seen) for case, seen in answered]
    failed = [pair for pair, wrong in zip(answered, marks, strict=True) if wrong]
    return recognise(marks, runner.function.mistakes) or _counts_from_one(judge, failed)


def _says_nothing(judge: Judge, seen: Observation) -> bool:
    """None is no answer, and nor is True or False where the question is not yes or no."""
    is_question = judge.function.shape.kind == "bool"
    return seen.answer == "null" or (seen.answer in ("true", "false") and not is_question)


def _answer_went_elsewhere(judge: Judge, answered: Answered) -> Diagnosis | None:
    silent = [(case, seen) for case, seen in answered if _says_nothing(judge, seen)]
    if len(silent) < 0.7 * sum(not seen.error for _, seen in answered):
        return None  # A few early returns aside, these habits show on every call.
    index = _holder(judge, silent, lambda seen: seen.arguments)
    if index is not None and 0 <= index < len(judge.function.parameters):
        name = judge.function.parameters[index]
        advice = "Return it instead."
        if judge.function.keeps_arguments:
            advice = f"Build the answer in a copy and return that, leaving {name} as it was."
        hint = f"Your function leaves the answer in its argument {name}. {advice}"
        return Diagnosis("solves_in_place", hint)
    if (variable := _holder(judge, silent, lambda seen: seen.globals)) is not None:
        return Diagnosis(
            "answer_in_a_global",
            f"Your function leaves the answer in the global {variable}. Return it instead.",
        )
    return _PRINTS if any(seen.printed for _, seen in silent) else None


def _holder(
    judge: Judge, answered: Answered, places: Callable[[Observation], Mapping[K, str]]
) -> K | None:
    """Find the place that holds right answers, and different ones, as no constant could."""
    right: dict[K, set[str]] = defaultdict(set)
    for case, seen in answered:
        for place, value in places(seen).items():
            if case.answer and not judge.fault_in(case, value):
                right[place].add(value)
    best = max(right, key=lambda place: len(right[place]), default=None)
    return best if best is not None and len(right[best]) > 1 else None


def _counts_from_one(judge: Judge, failed: Answered) -> Diagnosis | None:
    def right_from_zero(case: StoredCase, seen: Observation) -> bool:
        answer = judge.shaped_or_none(seen.answer)
        # A lone number that is one too many is more likely a miscount.
        if (
            judge.function.kind == "class"
            or not case.answer
            or not isinstance(answer, list | tuple | set)
        ):
            return False
        return not judge.fault_in(case, encode(_minus_one(answer), given=judge.given))

    return _FROM_ONE if failed and all(right_from_zero(*pair) for pair in failed) else None


def _minus_one(value: Any) -> Any:
    if type(value) in (list, tuple, set):
        return type(value)(map(_minus_one, value))
    return value - 1 if type(value) is int else value
