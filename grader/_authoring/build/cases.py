"""A function's stored checks: every input, answered by the model, which is held to its judges."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import isfinite

from msgspec.structs import replace

from grader._assignments.limits import Watchdog
from grader._authoring.answering import Answerer, refuse
from grader._authoring.declarations import Check, Efficiency, Quality, Randomised
from grader._authoring.validation import MAX_RUNS
from grader._grading.cases import bias_in, share_of
from grader._grading.judge import Judge, judge_for
from grader._model.result import Kind
from grader._model.suite import StoredCase, StoredCheck, StoredTask
from grader._model.values.codec import decode
from grader._model.values.compare import Difference, misshapen
from grader._model.values.shapes import Misshapen
from grader._model.values.size import size_of
from grader._plugins.kinds import other_languages
from grader._support.errors import GraderFault, InputError, where_raised

from .inputs import Inputs, wrapped_arguments


def outline_of(answerer: Answerer) -> StoredTask:
    """Describe it as far as that needs no case."""
    outline: StoredTask = answerer.outline()
    return replace(outline, checks=tuple(_outline(answerer, c) for c in answerer.function.checks))


def function_of(
    answerer: Answerer, checks: Sequence[StoredCheck], warnings: list[str], watchdog: Watchdog
) -> StoredTask:
    warnings += wrapped_arguments(answerer, (case for c in checks for case in c.public))
    stored = answerer.described(checks)
    judge = judge_for(answerer.assignment, stored)
    pairs = zip(answerer.function.checks, checks, strict=True)
    return replace(
        stored, checks=tuple(verified(answerer, judge, *pair, watchdog) for pair in pairs)
    )


def answered_check(
    answerer: Answerer, inputs: Inputs, check: Check, seeds: tuple[int, ...], watchdog: Watchdog
) -> StoredCheck:
    outline = _outline(answerer, check)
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
                if answered.args not in seen:
                    cases.append(answered)
                seen |= {case.args, answered.args}
        if not rounds and not cases:
            problem = "it has no input; give it examples, sweep, draws or generate"
            refuse(answerer.assignment, key, problem)
        if len(cases) * runs > MAX_RUNS:
            refuse(answerer.assignment, key, f"it has over {MAX_RUNS:,} runs; give it fewer inputs")
        if kind != "efficiency":
            cases.sort(key=lambda case: size_of(case.args))
        keeps_state = answerer.outline().keeps_state
        if kind == "correctness" and keeps_state and not (rounds or runs):  # Second calls show it.
            cases += [cases[index] for index in sorted({len(cases) // 2, len(cases) // 4, 0})[::-1]]
        rounds.append(tuple(cases))
    methods = answerer.methods_in(case for cases in rounds for case in cases)
    variants = {
        language: _variant(answerer, inputs, check.in_language(language), seeds, watchdog)
        for language in other_languages(answerer.assignment.settings, answerer.function.kind)
        if language in check.languages
    }
    return replace(outline, public=rounds[0], fresh=rounds[1], methods=methods, variants=variants)


def _variant(
    answerer: Answerer, inputs: Inputs, check: Check, seeds: tuple[int, ...], watchdog: Watchdog
) -> StoredCheck:
    has_inputs = check.examples or check.sweep or check.generate or check.draws is not None
    if not has_inputs:
        return _outline(answerer, check)
    return answered_check(answerer, inputs, check, seeds, watchdog)


def _outline(answerer: Answerer, check: Check) -> StoredCheck:
    kind: Kind = "efficiency" if isinstance(check, Efficiency) else "correctness"
    measure = getattr(check, "value", getattr(check, "judge", None))
    return StoredCheck(
        id=f"{answerer.function.name}.{check.name}",
        title=check.title,
        kind="quality" if isinstance(check, Quality) else kind,
        seconds=check.seconds,
        hidden=check.hidden,
        strategy=_strategy(answerer, check),
        public=(),
        fresh=(),
        runs=check.runs if isinstance(check, Randomised) else 0,
        judge=measure.__name__ if measure else "",
    )


def _strategy(answerer: Answerer, check: Check) -> str:
    """Name the first check whose smallest failure will do for this one."""
    checks = answerer.function.checks
    if not any(check is each for each in checks):  # The tiny cases may not suit its language.
        return ""
    if check.draws is None:  # Any script can lose steps, wherever it came from.
        return check.name if answerer.outline().has_steps else ""
    # Hidden checks stand apart, or their inputs could be shown for a visible one.
    alike = (c for c in checks if (c.draws, c.hidden) == (check.draws, check.hidden))
    return next(alike).name


def verified(
    answerer: Answerer, judge: Judge, declared: Check, check: StoredCheck, watchdog: Watchdog
) -> StoredCheck:
    """Return the check, with its bounds if it is one of quality."""

    def each(case: StoredCase) -> StoredCase:
        watchdog.start(f"{check.id}: its judge")
        with _blaming_the_author(answerer, check.id, case):
            if isinstance(declared, Quality):
                case = replace(case, bounds=_bounds(answerer, check.id, declared, judge, case))
            if case.answer and (
                wrong := next(filter(None, _faults(answerer, judge, check, case)), None)
            ):
                problem = f"the model fails its own judge on {answerer.call(case.args)}"
                refuse(
                    answerer.assignment, check.id, f"{problem} ({wrong.message}); mend one of them"
                )
        return case

    public, fresh = tuple(map(each, check.public)), tuple(map(each, check.fresh))
    variants = {
        k: verified(answerer, judge, declared, v, watchdog) for k, v in check.variants.items()
    }
    return replace(check, public=public, fresh=fresh, variants=variants)


def _faults(
    answerer: Answerer, judge: Judge, check: StoredCheck, case: StoredCase
) -> Iterator[Difference | None]:
    yield judge.broken_rule(case, judge.shaped(decode(case.answer, judge.given)))
    yield from answerer.faults_of_model(judge, case)
    if check.kind == "quality":
        share, shortfall = share_of(judge, check, case, case.answer)
        yield shortfall if share < 1 else None
    if check.runs:
        answers = [answerer.answer(check.id, case.args) for _ in range(check.runs)]
        yield from (judge.fault_in(case, answer) for answer in sorted(set(answers)))
        yield bias_in(judge, check, case, answers)


def _bounds(
    answerer: Answerer, key: str, check: Quality, judge: Judge, case: StoredCase
) -> tuple[float, ...]:
    bounds = check.bounds(judge.opened(case))
    is_pair = isinstance(bounds, tuple | list) and len(bounds) == 2
    are_numbers = is_pair and all(isinstance(b, int | float) and isfinite(b) for b in bounds)
    if not are_numbers or bounds[0] == bounds[1]:
        problem = f"bounds gives {bounds!r:.60} for {answerer.call(case.args)}"
        refuse(answerer.assignment, key, f"{problem}; return two different, finite numbers")
    return tuple(map(float, bounds))


@contextmanager
def _blaming_the_author(answerer: Answerer, key: str, case: StoredCase) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Misshapen as error:
        problem = f"the model's {answerer.call(case.args)} {misshapen(error).message}"
        refuse(answerer.assignment, key, f"{problem}; mend it or its annotation")
    except Exception as error:
        fault = (
            error
            if isinstance(error, GraderFault)
            else where_raised(error, answerer.assignment.folder)
        )
        raise InputError(f"{fault}; mend the judge (met on {answerer.call(case.args)})") from None
