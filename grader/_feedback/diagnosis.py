"""Naming the misconception behind a wrong function: a known mistake, or a common habit."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from grader._grading.cases import CaseRunner
from grader._grading.judge import Judge
from grader._model.result import Diagnosis
from grader._model.suite import StoredCase
from grader._model.values.codec import encode
from grader._runtime.protocol import Observation, Purpose

from .fingerprints import PROBE_SECONDS, mark, recognise
from .programs import OUTPUT_RULES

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
ENGINE_RULES = (
    KEPT_STATE.id,
    _PRINTS.id,
    _FROM_ONE.id,
    "solves_in_place",
    "answer_in_a_global",
    *OUTPUT_RULES,
)


def diagnose(runner: CaseRunner, *, silent: bool) -> Diagnosis | None:
    """`silent` says that the failure which is shown gave no answer."""
    judge, habit = runner.judge, None
    answered = _probed(runner, "watch" if silent else "probe")
    if not silent and _mostly_silent(judge, answered):
        answered = _probed(runner, "watch")
    if _mostly_silent(judge, answered) and (habit := _answer_went_elsewhere(judge, answered)):
        if silent:
            return habit
        answered = _as_if_returned(judge, answered)  # A second defect is what failed here.
    marks = [mark(judge, case, seen) for case, seen in answered]
    failed = [pair for pair, wrong in zip(answered, marks, strict=True) if wrong]
    return recognise(marks, runner.function.mistakes) or habit or _counts_from_one(judge, failed)


def _probed(runner: CaseRunner, purpose: Purpose) -> Answered:
    probes = runner.function.probes
    return [(probes[s.position], s) for s in runner.observe(probes, PROBE_SECONDS, purpose)]


def _mostly_silent(judge: Judge, answered: Answered) -> bool:
    """A few early returns aside, the habits that lose an answer show on every call."""
    silent = sum(says_nothing(judge, seen) for _, seen in answered)
    return silent > 0 and silent >= 0.7 * sum(not seen.error for _, seen in answered)


def _as_if_returned(judge: Judge, answered: Answered) -> Answered:
    def returned(seen: Observation) -> Observation:
        left = next(iter(seen.arguments.values()), None) if seen.answer != "false" else None
        return Observation(seen.position, left or "null") if says_nothing(judge, seen) else seen

    return [(case, returned(seen)) for case, seen in answered]


def says_nothing(judge: Judge, seen: Observation) -> bool:
    """None is no answer, and nor is True or False where the question is not yes or no."""
    is_question = judge.function.shape.kind == "bool"
    return seen.answer == "null" or (seen.answer in ("true", "false") and not is_question)


def _answer_went_elsewhere(judge: Judge, answered: Answered) -> Diagnosis | None:
    silent = [(case, seen) for case, seen in answered if says_nothing(judge, seen)]
    index = _holder(judge, silent, lambda seen: seen.arguments, least=1)
    if index is not None and 0 <= index < len(judge.function.parameters):
        name = judge.function.parameters[index]
        advice = "Return it instead."
        if judge.function.keeps_arguments:
            advice = f"Build the answer in a copy and return that, leaving {name} as it was."
        hint = f"Your function leaves the answer in its argument {name}. {advice}"
        return Diagnosis("solves_in_place", hint)
    # A global may be a constant that happens to be right once.
    if (variable := _holder(judge, silent, lambda seen: seen.globals, least=2)) is not None:
        return Diagnosis(
            "answer_in_a_global",
            f"Your function leaves the answer in the global {variable}. Return it instead.",
        )
    return _PRINTS if any(seen.printed for _, seen in silent) else None


def _holder(
    judge: Judge, answered: Answered, places: Callable[[Observation], Mapping[K, str]], least: int
) -> K | None:
    """Find the place that holds right answers, and at `least` that many different ones."""
    right: dict[K, set[str]] = defaultdict(set)
    for case, seen in answered:
        for place, value in places(seen).items():
            if case.answer and not judge.fault_in(case, value):
                right[place].add(value)
    best = max(right, key=lambda place: len(right[place]), default=None)
    return best if best is not None and len(right[best]) >= least else None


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
