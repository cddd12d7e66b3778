"""Naming the misconception behind a wrong function: a known mistake, or a common habit."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from .._result import Diagnosis
from .._suite import StoredCase
from .._values.codec import encode
from .._worker.messages import Aside, Reply
from .fingerprints import PROBE_SECONDS, mark, recognise
from .judge import Judge
from .trial import Failure, Trial

K = TypeVar("K")
Answered = Sequence[tuple[StoredCase, Reply]]

KEPT_STATE = Diagnosis(
    "kept_state",
    "State is kept between calls. Look for a global that is never reset, a cache, or a default "
    "argument such as memo={} or result=[], which Python creates once and reuses.",
)
_PRINTS = Diagnosis(
    "prints_the_answer",
    "Your function prints instead of returning. Only what it returns reaches its caller.",
)
_FROM_ONE = Diagnosis(
    "counts_from_one", "Your answer counts from 1. Here, positions and labels count from 0."
)
ENGINE_RULES = (KEPT_STATE.id, _PRINTS.id, _FROM_ONE.id, "solves_in_place", "answer_in_a_global")


def diagnose(trial: Trial, failure: Failure) -> Diagnosis | None:
    judge, probes = trial.judge, trial.function.probes
    silent = failure.reply is not None and _says_nothing(judge, failure.reply)
    replies = trial.survey(probes, PROBE_SECONDS, watch=silent)
    answered = [(probes[index], reply) for index, reply in enumerate(replies)]
    if silent and (habit := _answer_went_elsewhere(judge, answered)):
        return habit
    marks = [mark(judge, case, reply) for case, reply in answered]
    failed = [pair for pair, wrong in zip(answered, marks, strict=True) if wrong]
    return recognise(marks, trial.function.mistakes) or _counts_from_one(judge, failed)


def _says_nothing(judge: Judge, reply: Reply) -> bool:
    """None is no answer, and nor is True or False where the question is not yes or no."""
    is_question = judge.function.shape.kind == "bool"
    return reply.answer == "null" or (reply.answer in ("true", "false") and not is_question)


def _answer_went_elsewhere(judge: Judge, answered: Answered) -> Diagnosis | None:
    silent = [(case, reply) for case, reply in answered if _says_nothing(judge, reply)]
    if len(silent) < 0.7 * sum(not reply.raised for _, reply in answered):
        return None  # A few early returns aside, these habits show on every call.
    index = _holder(judge, silent, lambda aside: aside.arguments)
    if index is not None and 0 <= index < len(judge.function.parameters):
        name = judge.function.parameters[index]
        advice = "Return it instead."
        if judge.function.keeps_arguments:
            advice = f"Build the answer in a copy and return that, leaving {name} as it was."
        hint = f"Your function leaves the answer in its argument {name}. {advice}"
        return Diagnosis("solves_in_place", hint)
    if (variable := _holder(judge, silent, lambda aside: aside.globals)) is not None:
        return Diagnosis(
            "answer_in_a_global",
            f"Your function leaves the answer in the global {variable}. Return it instead.",
        )
    return _PRINTS if any(reply.aside.printed for _, reply in silent) else None


def _holder(
    judge: Judge, answered: Answered, places: Callable[[Aside], Mapping[K, str]]
) -> K | None:
    """Find the place that holds right answers, and different ones, as no constant could."""
    right: dict[K, set[str]] = defaultdict(set)
    for case, reply in answered:
        for place, value in places(reply.aside).items():
            if case.answer and not judge.fault_in(case, value):
                right[place].add(value)
    best = max(right, key=lambda place: len(right[place]), default=None)
    return best if best is not None and len(right[best]) > 1 else None


def _counts_from_one(judge: Judge, failed: Answered) -> Diagnosis | None:
    def right_from_zero(case: StoredCase, reply: Reply) -> bool:
        answer = judge.shaped_or_none(reply.answer)
        # A lone number that is one too many is more likely a miscount.
        if not case.answer or not isinstance(answer, list | tuple | set):
            return False
        return not judge.fault_in(case, encode(_minus_one(answer)))

    return _FROM_ONE if failed and all(right_from_zero(*pair) for pair in failed) else None


def _minus_one(value: Any) -> Any:
    if type(value) in (list, tuple, set):
        return type(value)(map(_minus_one, value))
    return value - 1 if type(value) is int else value
