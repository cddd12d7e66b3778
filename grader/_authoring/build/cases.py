"""A function's stored checks: every input of each, answered once by the model."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader._assignments.limits import Watchdog
from grader._authoring.answering import Answerer
from grader._authoring.declarations import (
    Check,
    Class,
    Declared,
    Efficiency,
    Program,
    Quality,
    Randomised,
)
from grader._authoring.validation import MAX_RUNS, parameters_of, refuse
from grader._grading.selecting import judge_for
from grader._model.result import Kind
from grader._model.suite import StoredCase, StoredCheck, StoredFunction
from grader._model.values.size import size_of

from .describing import described, methods_in
from .inputs import Inputs, wrapped_arguments
from .verifying import verified


def outline_of(function: Declared) -> StoredFunction:
    """Describe it as far as that needs no case."""
    checks = tuple(_outline(function, check) for check in function.checks)
    outline = StoredFunction(function.name, parameters_of(function), checks=checks)
    if isinstance(function, Class | Program):
        return replace(outline, kind="class" if isinstance(function, Class) else "program")
    return outline


def function_of(
    answerer: Answerer, checks: Sequence[StoredCheck], warnings: list[str], watchdog: Watchdog
) -> StoredFunction:
    warnings += wrapped_arguments(answerer, (case for c in checks for case in c.public))
    stored = described(answerer, checks)
    judge = judge_for(answerer.assignment, stored)
    pairs = zip(answerer.function.checks, checks, strict=True)
    return replace(
        stored, checks=tuple(verified(answerer, judge, *pair, watchdog) for pair in pairs)
    )


def answered_check(
    answerer: Answerer, inputs: Inputs, check: Check, seeds: tuple[int, ...], watchdog: Watchdog
) -> StoredCheck:
    outline = _outline(answerer.function, check)
    key, kind, runs = outline.id, outline.kind, outline.runs
    seen: set[str] = set()
    rounds: list[tuple[StoredCase, ...]] = []
    for seed in seeds:
        watchdog.start(f"{key}: making its inputs")
        cases = []
        for case in inputs.of(answerer, check, seed, fixed=not rounds):
            if case.args not in seen:
                with answerer.timed(watchdog, key, case.args):
                    answered = answerer.answered(key, case)  # A script may lose steps.
                cases += [answered] * (answered.args not in seen)
                seen |= {case.args, answered.args}
        if not rounds and not cases:
            problem = "it has no input; give it examples, sweep, draws or generate"
            refuse(answerer.assignment, key, problem)
        if len(cases) * runs > MAX_RUNS:
            refuse(answerer.assignment, key, f"it has over {MAX_RUNS:,} runs; give it fewer inputs")
        if kind != "efficiency":
            cases.sort(key=lambda case: size_of(case.args))
        keeps_state = not isinstance(answerer.function, Program)
        if kind == "correctness" and keeps_state and not (rounds or runs):  # Second calls show it.
            cases += [cases[index] for index in sorted({len(cases) // 2, len(cases) // 4, 0})[::-1]]
        rounds.append(tuple(cases))
    methods = methods_in(answerer, (case for cases in rounds for case in cases))
    return replace(outline, public=rounds[0], fresh=rounds[1], methods=methods)


def _outline(function: Declared, check: Check) -> StoredCheck:
    kind: Kind = "efficiency" if isinstance(check, Efficiency) else "correctness"
    measure = getattr(check, "value", getattr(check, "judge", None))
    return StoredCheck(
        id=f"{function.name}.{check.name}",
        title=check.title,
        kind="quality" if isinstance(check, Quality) else kind,
        seconds=check.seconds,
        hidden=check.hidden,
        strategy=_strategy(function, check),
        public=(),
        fresh=(),
        runs=check.runs if isinstance(check, Randomised) else 0,
        judge=measure.__name__ if measure else "",
    )


def _strategy(function: Declared, check: Check) -> str:
    """Name the first check whose smallest failure will do for this one."""
    if check.draws is None:  # Any script can lose steps, wherever it came from.
        return check.name if isinstance(function, Class) else ""
    # Hidden checks stand apart, or their inputs could be shown for a visible one.
    alike = (c for c in function.checks if (c.draws, c.hidden) == (check.draws, check.hidden))
    return next(alike).name
