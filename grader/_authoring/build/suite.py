"""Building a suite: every input of every check, answered once by the model."""

import hashlib
from contextlib import ExitStack, closing

import msgspec
from msgspec.structs import replace

from grader._assignments.staleness import digests, source_digest
from grader._authoring.answering import Answerer, Progress
from grader._authoring.declarations import Check, Class, Efficiency, Program, Quality, Randomised
from grader._authoring.packages.suite import stored_package
from grader._authoring.programs import answerer_for
from grader._authoring.validation import MAX_RUNS, declared_functions, refuse
from grader._grading.script_judge import judge_for
from grader._model.assignment import Assignment
from grader._model.result import Kind
from grader._model.suite import StoredCase, StoredCheck, StoredFunction, StoredSuite
from grader._model.values.size import size_of

from .describing import described, methods_in
from .families import with_families
from .inputs import Inputs, wrapped_arguments
from .probes import with_probes
from .reads import note_reads
from .tiny_cases import with_tiny_cases
from .verifying import verified


def build(assignment: Assignment, seeds: tuple[int, ...], doing: Progress) -> StoredSuite:
    """`doing` follows the steps, so that a hang can be named."""
    reads_so_far = note_reads(assignment)
    if assignment.is_package:
        doing("")  # Its programs have limits of their own.
        function, warnings = stored_package(assignment)
        functions, content = [function], msgspec.json.encode(function)
    else:
        functions, content, warnings = _declared(assignment, seeds, doing)
    reads = digests(assignment, reads_so_far())
    return StoredSuite(
        digest=hashlib.sha256(content).hexdigest(),
        source=source_digest(assignment, seeds, reads),
        seeds=seeds,
        functions=tuple(functions),
        reads=reads,
        warnings=tuple(dict.fromkeys(warnings)),
    )


def _declared(
    assignment: Assignment, seeds: tuple[int, ...], doing: Progress
) -> tuple[list[StoredFunction], bytes, list[str]]:
    """Return the functions of checks.py, all that decides their scores, and warnings."""
    inputs, declared = Inputs(), declared_functions(assignment).values()
    with ExitStack() as stack:
        answerers = [stack.enter_context(closing(answerer_for(assignment, f))) for f in declared]
        functions = [_function(answerer, inputs, seeds, doing) for answerer in answerers]
        code = (path.read_bytes() for path in assignment.public_modules() if path.stem != "figures")
        content = msgspec.json.encode(functions) + b"".join(code)
        functions = list(with_tiny_cases(answerers, functions, doing))
        functions = [with_families(*pair, doing) for pair in zip(answerers, functions, strict=True)]
        doing("")
        return list(with_probes(answerers, functions)), content, inputs.warnings


def _function(
    answerer: Answerer, inputs: Inputs, seeds: tuple[int, ...], doing: Progress
) -> StoredFunction:
    declared = answerer.function.checks
    checks = [_check(answerer, inputs, check, seeds, doing) for check in declared]
    inputs.warnings += wrapped_arguments(answerer, (case for c in checks for case in c.public))
    stored = described(answerer, checks)
    judge = judge_for(answerer.assignment, stored)
    pairs = zip(declared, checks, strict=True)
    return replace(stored, checks=tuple(verified(answerer, judge, *pair, doing) for pair in pairs))


def _check(
    answerer: Answerer, inputs: Inputs, check: Check, seeds: tuple[int, ...], doing: Progress
) -> StoredCheck:
    key = f"{answerer.function.name}.{check.name}"
    kind: Kind = "efficiency" if isinstance(check, Efficiency) else "correctness"
    kind = "quality" if isinstance(check, Quality) else kind
    runs = check.runs if isinstance(check, Randomised) else 0
    seen: set[str] = set()
    rounds: list[tuple[StoredCase, ...]] = []
    for seed in seeds:
        doing(f"{key}: making its inputs")
        cases = []
        for case in inputs.of(answerer, check, seed, fixed=not rounds):
            if case.args not in seen:
                doing(f"{key}: the model, on the arguments {case.args[:200]},")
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
    measure = getattr(check, "value", getattr(check, "judge", None))
    return StoredCheck(
        *(key, check.title, kind, check.seconds, check.hidden, _strategy(answerer, check)),
        *(rounds[0], rounds[1]),
        methods=methods_in(answerer, (case for cases in rounds for case in cases)),
        runs=runs,
        judge=measure.__name__ if measure else "",
    )


def _strategy(answerer: Answerer, check: Check) -> str:
    """Name the first check whose smallest failure will do for this one."""
    if check.draws is None:  # Any script can lose steps, wherever it came from.
        return check.name if isinstance(answerer.function, Class) else ""
    # Hidden checks stand apart, or their inputs could be shown for a visible one.
    checks = answerer.function.checks
    return next(c for c in checks if (c.draws, c.hidden) == (check.draws, check.hidden)).name
