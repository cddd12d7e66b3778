"""Hints for every function: habits that lose a right answer, or shift it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from grader._feedback.feedback import Answered
from grader._model.result import Diagnosis
from grader._model.suite import StoredCase
from grader._model.values.codec import encode
from grader._runtime.protocol import Observation
from grader._support.translation import phrase, tr

from .judge import FunctionJudge

K = TypeVar("K")

_PRINTS = Diagnosis(
    "prints_the_answer",
    phrase("Your function prints instead of returning. Only what it returns reaches its caller."),
)
FROM_ONE = Diagnosis(
    "counts_from_one",
    phrase("Each number in your answer is one too high. Where should the counting start?"),
)


def mostly_silent(judge: FunctionJudge, answered: Answered) -> bool:
    """A few early returns aside, the habits that lose an answer show on every call."""
    silent = sum(says_nothing(judge, seen) for _, seen in answered)
    return silent > 0 and silent >= 0.7 * sum(not seen.error for _, seen in answered)


def as_if_returned(judge: FunctionJudge, answered: Answered) -> Answered:
    def returned(seen: Observation) -> Observation:
        left = next(iter(seen.arguments.values()), None) if seen.answer != "false" else None
        return Observation(seen.position, left or "null") if says_nothing(judge, seen) else seen

    return [(case, returned(seen)) for case, seen in answered]


def says_nothing(judge: FunctionJudge, seen: Observation) -> bool:
    """None is no answer, and nor is True or False where the question is not yes or no."""
    is_question = judge.function.shape.kind == "bool"
    return seen.answer == "null" or (seen.answer in ("true", "false") and not is_question)


def answer_went_elsewhere(judge: FunctionJudge, answered: Answered) -> Diagnosis | None:
    silent = [(case, seen) for case, seen in answered if says_nothing(judge, seen)]
    index = _holder(judge, silent, lambda seen: seen.arguments, least=1)
    if index is not None and 0 <= index < len(judge.function.parameters):
        name = judge.function.parameters[index]
        hint = tr(
            "Your function leaves the answer in its argument {name}. Return it instead.", name=name
        )
        if judge.function.keeps_arguments:
            hint = tr(
                "Your function leaves the answer in its argument {name}. Build the answer in "
                "a copy and return that, leaving {name} as it was.",
                name=name,
            )
        return Diagnosis("solves_in_place", hint)
    # A global may be a constant that happens to be right once.
    if (variable := _holder(judge, silent, lambda seen: seen.globals, least=2)) is not None:
        return Diagnosis(
            "answer_in_a_global",
            tr(
                "Your function leaves the answer in the global {variable}. Return it instead.",
                variable=variable,
            ),
        )
    return _PRINTS if any(seen.printed for _, seen in silent) else None


def _holder(
    judge: FunctionJudge,
    answered: Answered,
    places: Callable[[Observation], Mapping[K, str]],
    least: int,
) -> K | None:
    """Find the place that holds right answers, and at `least` that many different ones."""
    right: dict[K, set[str]] = defaultdict(set)
    for case, seen in answered:
        for place, value in places(seen).items():
            if case.answer and not judge.fault_in(case, value):
                right[place].add(value)
    best = max(right, key=lambda place: len(right[place]), default=None)
    return best if best is not None and len(right[best]) >= least else None


def counts_from_one(judge: FunctionJudge, failed: Answered) -> Diagnosis | None:
    def right_from_zero(case: StoredCase, seen: Observation) -> bool:
        answer = judge.shaped_or_none(seen.answer)
        # A lone number that is one too many is more likely a miscount.
        if not case.answer or not isinstance(answer, list | tuple | set):
            return False
        return not judge.fault_in(case, encode(_minus_one(answer), given=judge.given))

    return FROM_ONE if failed and all(right_from_zero(*pair) for pair in failed) else None


def _minus_one(value: Any) -> Any:
    if type(value) in (list, tuple, set):
        return type(value)(map(_minus_one, value))
    return value - 1 if type(value) is int else value
