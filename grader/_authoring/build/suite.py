"""Building a suite: every input of every check, answered once by the model."""

import hashlib
import inspect
import textwrap
import typing

import msgspec
from msgspec.structs import replace

from grader._assignments.staleness import digests, source_digest
from grader._authoring.answering import Answerer, Progress
from grader._authoring.declarations import Check, Efficiency, Function
from grader._authoring.validation import declared_functions, parameters_of, refuse
from grader._grading.judge import Judge
from grader._model.assignment import Assignment
from grader._model.suite import StoredCase, StoredCheck, StoredFunction, StoredSuite
from grader._model.values import shapes
from grader._model.values.codec import decode
from grader._model.values.size import size_of
from grader._support.errors import GraderFault, InputError

from .inputs import Inputs, wrapped_arguments
from .probes import with_probes
from .reads import note_reads
from .tiny_cases import with_tiny_cases


def build(assignment: Assignment, seeds: tuple[int, ...], doing: Progress) -> StoredSuite:
    """`doing` follows the steps, so that a hang can be named."""
    reads_so_far, inputs = note_reads(assignment), Inputs()
    declared = declared_functions(assignment).values()
    answerers = [Answerer(assignment, function, parameters_of(function)) for function in declared]
    functions = [_function(answerer, inputs, seeds, doing) for answerer in answerers]
    judges = assignment.folder / "judges.py"
    content = msgspec.json.encode(functions) + (judges.read_bytes() if judges.is_file() else b"")
    functions = list(with_tiny_cases(answerers, functions, doing))
    doing("")
    functions = list(with_probes(assignment, functions))
    reads = digests(assignment, reads_so_far())
    return StoredSuite(
        digest=hashlib.sha256(content).hexdigest(),
        source=source_digest(assignment, seeds, reads),
        seeds=seeds,
        functions=tuple(functions),
        reads=reads,
        warnings=tuple(dict.fromkeys(inputs.warnings)),
    )


def _function(
    answerer: Answerer, inputs: Inputs, seeds: tuple[int, ...], doing: Progress
) -> StoredFunction:
    function = answerer.function
    checks = tuple(_check(answerer, inputs, check, seeds, doing) for check in function.checks)
    inputs.warnings += wrapped_arguments(answerer, (case for c in checks for case in c.public))
    answered = [(c.id, case) for c in checks for case in (*c.public, *c.fresh) if case.answer]
    stored = StoredFunction(
        name=function.model.__name__,
        parameters=answerer.parameters,
        starter=_starter(answerer),
        shape=_declared_shape(function)
        or shapes.from_examples([decode(c.answer) for _, c in answered]),
        judge=function.judge.__name__ if function.judge else None,
        one_answer=function.one_answer,
        any_order=function.any_order,
        tolerance=function.tolerance,
        in_place=answerer.parameters.index(function.in_place) if function.in_place else None,
        keeps_arguments=function.keeps_arguments,
        raises=function.raises.__name__ if function.raises else None,
    )
    for key, case in answered:
        doing(f"{key}: its judge")
        _verify_model(answerer, Judge(answerer.assignment, stored), key, case)
    return replace(stored, checks=checks)


def _check(
    answerer: Answerer, inputs: Inputs, check: Check, seeds: tuple[int, ...], doing: Progress
) -> StoredCheck:
    key = f"{answerer.function.model.__name__}.{check.name}"
    efficiency = isinstance(check, Efficiency)
    seen: set[str] = set()
    rounds: list[tuple[StoredCase, ...]] = []
    for seed in seeds:
        doing(f"{key}: making its inputs")
        cases = []
        for case in inputs.of(answerer, check, seed, fixed=not rounds):
            if case.args not in seen:
                seen.add(case.args)
                doing(f"{key}: the model, on the arguments {case.args[:200]},")
                cases.append(answerer.answered(key, case))
        if not rounds and not cases:
            refuse(
                answerer.assignment,
                key,
                "it has no input; give it examples, sweep, draws or generate",
            )
        if not efficiency:
            cases.sort(key=lambda case: size_of(case.args))
        if not efficiency and not rounds:  # Second calls, which show state kept from the first.
            cases += [cases[index] for index in sorted({len(cases) // 2, len(cases) // 4, 0})[::-1]]
        rounds.append(tuple(cases))
    kind: typing.Final = "efficiency" if efficiency else "correctness"
    return StoredCheck(
        key, check.title, kind, check.seconds, check.hidden, _strategy(answerer, check), *rounds
    )


def _strategy(answerer: Answerer, check: Check) -> str:
    if check.draws is None:
        return ""
    # Hidden checks stand apart, or their inputs could be shown for a visible one.
    alike = (
        c for c in answerer.function.checks if (c.draws, c.hidden) == (check.draws, check.hidden)
    )
    return next(alike).name


def _verify_model(answerer: Answerer, judge: Judge, key: str, case: StoredCase) -> None:
    try:
        answer = judge.shaped(decode(case.answer))
        wrong = judge.broken_rule(case, answer)
    except shapes.Misshapen as error:
        refuse(
            answerer.assignment,
            key,
            f"the model's {answerer.call(case.args)} {error}; mend it or its annotation",
        )
    except GraderFault as fault:
        raise InputError(f"{fault}; mend the judge (met on {answerer.call(case.args)})") from None
    if wrong:
        problem = f"the model fails its own judge on {answerer.call(case.args)} ({wrong.message})"
        refuse(answerer.assignment, key, f"{problem}; mend one of them")


def _declared_shape(function: Function) -> shapes.Shape | None:
    try:
        hints = typing.get_type_hints(function.model)
    except (NameError, TypeError):  # Names that exist only for a type checker.
        return None
    key = function.in_place or "return"
    return shapes.from_annotation(hints[key]) if key in hints else None


def _starter(answerer: Answerer) -> str:
    model = answerer.function.model
    summary = (inspect.getdoc(model) or "").partition("\n\n")[0]
    body = f"{summary!r}\n" if '"' in summary or "\\" in summary else f'"""{summary}"""\n'
    body = body * bool(summary) + "raise NotImplementedError\n"
    return (
        f"def {model.__name__}({', '.join(answerer.parameters)}):\n{textwrap.indent(body, '    ')}"
    )
